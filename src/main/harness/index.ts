export { createCodexHarnessAdapter } from './adapter.js';
export { CodexHarnessError } from './errors.js';
export type * from './types.js';
