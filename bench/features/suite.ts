import type { Generated } from '../generated.js';
import type { Stage } from './stage.js';

export const DOORS = ['window', 'command line', 'MCP', 'library'] as const;
export type Door = (typeof DOORS)[number];

/** Large is ten times what is usual. */
export const SIZES = {
  small: { agents: 2, files: 20, changedFiles: 2, turns: 3, promptWords: 5 },
  large: { agents: 80, files: 5000, changedFiles: 200, turns: 300, promptWords: 500 },
};
export type Size = (typeof SIZES)['small'];

/** Does the work once and leaves the stage fit for the next. Resolves with the milliseconds. */
export type Sample<S> = (stage: S) => Promise<number>;

/** Features that share a stage, each through every door that reaches it. */
export interface Suite<S extends Stage = Stage> {
  withStage(size: Size, input: Generated, work: (stage: S) => Promise<void>): Promise<void>;
  features: Record<string, Partial<Record<Door, Sample<S>>>>;
}
