export const forecasts = {};
