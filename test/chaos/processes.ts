import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { codeOf } from '../../src/shared/errors.js';

/** A process can end between any two reads of `/proc`. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES'].includes(String(codeOf(error)))) return undefined;
    throw error;
  }
}

const read = (pid: number, file: string) =>
  unlessGone(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';

const list = (path: string) => unlessGone(() => readdirSync(path)) ?? [];

const link = (path: string) => unlessGone(() => readlinkSync(path)) ?? '';

export const commandOf = (pid: number) => read(pid, 'cmdline').replaceAll('\0', ' ').trim();

export const folderOf = (pid: number) => link(`/proc/${pid}/cwd`);

export const openFilesOf = (pid: number) =>
  list(`/proc/${pid}/fd`).map((fd) => link(`/proc/${pid}/fd/${fd}`));

export const residentMebibytesOf = (pid: number) =>
  Number(/^VmRSS:\s+(\d+)/m.exec(read(pid, 'status'))?.[1]) / 1024;

export const childrenOf = (pid: number) =>
  list(`/proc/${pid}/task`)
    .flatMap((task) => read(pid, `task/${task}/children`).split(' '))
    .filter(Boolean)
    .map(Number);

export const treeBelow = (pid: number): number[] =>
  childrenOf(pid).flatMap((child) => [child, ...treeBelow(child)]);

export const codexChildrenOf = (pid: number) =>
  childrenOf(pid).filter((child) => commandOf(child).endsWith(' app-server'));

/** Codex holds a lock file open for each thread that it writes. */
export const threadsOf = (pid: number) =>
  openFilesOf(pid).flatMap((path) => /thread-writer-locks\/(.+)\.lock/.exec(path)?.[1] ?? []);

/** Whatever works in `folder` or names it, even if its parent has died. */
export const processesIn = (folder: string) =>
  list('/proc')
    .map(Number)
    .filter((pid) => pid && (folderOf(pid).startsWith(folder) || commandOf(pid).includes(folder)));

/** Whether the process was still there. */
export const signal = (pid: number, name: NodeJS.Signals) =>
  unlessGone(() => process.kill(pid, name)) ?? false;
