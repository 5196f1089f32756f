import { execFileSync } from 'node:child_process';

const processTable = () =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, ...args]) => ({ pid: +pid, parent: +parent, command: args.join(' ') }));

/** The Codex processes that this test process has started. */
export const codexChildren = () =>
  processTable()
    .filter(({ parent, command }) => parent === process.pid && command.endsWith('app-server'))
    .map(({ pid }) => pid);

/** The one of them under which `command` is running. */
export function childRunning(command: string) {
  const table = processTable();
  const isAbove = (pid: number) =>
    table.some((row) => row.parent === pid && (row.command.includes(command) || isAbove(row.pid)));
  return codexChildren().find(isAbove);
}
