/** The box of whatever sits between a tile's conversation and its composer. */
export const CARD = 'mb-2 min-h-0 rounded-lg p-2.5';
