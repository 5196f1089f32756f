import type { Result } from '../row.js';

type Sample = () => Promise<number>;

/** By nearest rank. */
function percentile(samples: number[], share: number): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
  if (value === undefined) throw new Error('Nothing was measured.');
  return value;
}

export const median = (samples: number[]): number => percentile(samples, 0.5);

/** The 95th percentile of each of so many consecutive parts of a long run. */
export function p95ByPart(samples: number[], parts: number): number[] {
  const edge = (part: number) => Math.round((part * samples.length) / parts);
  return Array.from({ length: parts }, (_, at) =>
    percentile(samples.slice(edge(at), edge(at + 1)), 0.95),
  );
}

/** In milliseconds. */
export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat<T>(runs: number, sample: () => Promise<T>): Promise<T[]> {
  const samples: T[] = [];
  while (samples.length < runs) samples.push(await sample());
  return samples;
}

/** Alternates the two, so that a slow spell of the machine falls on both. */
export async function takeTurns(runs: number, value: Sample, floor: Sample): Promise<Result> {
  const pairs = await repeat(runs, async () => ({ value: await value(), floor: await floor() }));
  return { values: pairs.map((pair) => pair.value), floors: pairs.map((pair) => pair.floor) };
}
