export const removal = {};
