/** Finds the text as typed, in either case. */
export const patternOf = (query: string): RegExp =>
  new RegExp(query.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'giu');
