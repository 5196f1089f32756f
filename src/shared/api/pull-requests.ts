export const pullRequests = {};
