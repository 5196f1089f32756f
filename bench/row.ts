import type { Generated } from './generated.js';

export interface Options {
  /** Runs for a moment only, to show that the benchmark works. Its figures mean little. */
  quick: boolean;
  /** How often to repeat what a full run repeats `usual` times. */
  runs: (usual: number) => number;
  /** Input from this run's seed. The same `name` gives the same input, whatever else runs. */
  generate: (name: string) => Generated;
}

/** Samples, of which the table gives the median and the range. */
export interface Result {
  values: number[];
  /** Measured in the same run. */
  floors: number[];
  /** A further part of the target, such as "no long task". */
  also?: { text: string; target: string; holds: boolean };
}

export interface Row {
  name: string;
  unit: 'ms' | 'MiB' | '% of a core';
  floorName: string;
  /** The most that is allowed: a multiple of the floor, or the floor plus so many units. */
  target: { times: number } | { plus: number };
  measure(): Promise<Result>;
}

/** Rows that share their runs. Nothing runs until a row is measured. */
export type Scenario = (options: Options) => Row[];

export function shared<T>(run: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= run());
}
