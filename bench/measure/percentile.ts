/** By nearest rank. */
export function p95(samples: number[]): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.95) - 1];
  if (value === undefined) throw new Error('Nothing was measured.');
  return value;
}
