import { readFileSync } from 'node:fs';
import { codeOf } from '../../src/shared/errors.js';

const TICKS_PER_SECOND = 100;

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

const sum = (figures: number[]) => figures.reduce((total, figure) => total + figure, 0);

/** The user and system time that the processes spend during `work`, and their PSS at its end. */
export async function measureCost(pids: () => number[], work: () => Promise<void>) {
  const before = new Map(pids().map((pid) => [pid, cpuTicks(pid)]));
  await work();
  const after = pids();
  const ticks = after.map((pid) => Math.max(0, cpuTicks(pid) - (before.get(pid) ?? 0)));
  const kibibytes = after.map((pid) =>
    Number(/^Pss: +(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0),
  );
  return { cpuSeconds: sum(ticks) / TICKS_PER_SECOND, mebibytes: sum(kibibytes) / 1024 };
}
