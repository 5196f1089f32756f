export const landings = {};
