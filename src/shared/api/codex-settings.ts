export const codexSettings = {};
