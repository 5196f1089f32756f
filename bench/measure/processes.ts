import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../src/shared/errors.js';
import { repeat } from './samples.js';

const TICK_MS = 10;
const MEMORY_READINGS = 3;

/** Empty for a process that has just ended. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes(String(codeOf(error)))) return '';
    throw error;
  }
}

function cpuTicks(pid: number): number {
  const stat = readProc(pid, 'stat');
  // The program's name comes first, in brackets, and may hold spaces.
  const [user = 0, system = 0] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11);
  return Number(user) + Number(system);
}

const pssKibibytes = (pid: number) =>
  Number(/^Pss: +(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0);

const sum = (figures: number[]) => figures.reduce((total, figure) => total + figure, 0);

/** The user and system time that the processes spend during `work`, in milliseconds. */
export async function cpuTime(pids: () => number[], work: () => Promise<unknown>): Promise<number> {
  const before = new Map(pids().map((pid) => [pid, cpuTicks(pid)]));
  await work();
  const ticks = pids().map((pid) => Math.max(0, cpuTicks(pid) - (before.get(pid) ?? 0)));
  return sum(ticks) * TICK_MS;
}

/** The percentage of a core that the processes use in each of so many spans of time. */
export function cpuShares(pids: () => number[], spans: number, spanMs: number): Promise<number[]> {
  // Listing processes is slow, and would leave gaps between the spans.
  const listed = pids();
  return repeat(spans, async () => {
    const start = performance.now();
    const used = await cpuTime(
      () => listed,
      () => sleep(spanMs),
    );
    return (100 * used) / (performance.now() - start);
  });
}

/** Readings of the processes' proportional set size, in MiB. */
export const memoryOf = (pids: () => number[]): Promise<number[]> =>
  repeat(MEMORY_READINGS, async () => sum(pids().map(pssKibibytes)) / 1024);
