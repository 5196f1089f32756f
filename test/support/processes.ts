import { execFileSync } from 'node:child_process';

function liveProcesses() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], {
    encoding: 'utf8',
  });
  return table
    .trim()
    .split('\n')
    .map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(line)!)
    .filter(([, , , state]) => !state!.startsWith('Z'))
    .map(([, pid, parent, , command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      command,
    }));
}

type Process = ReturnType<typeof liveProcesses>[number];

export function descendantsOf(root: number): Process[] {
  const all = liveProcesses();
  const below = (pid: number): Process[] =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}

export function survivorsOf(processes: Process[]): Process[] {
  const live = new Set(liveProcesses().map(({ pid }) => pid));
  return processes.filter(({ pid }) => live.has(pid));
}

/** The Codex processes that this test process has started. */
export const codexChildren = () =>
  liveProcesses()
    .filter(({ parent, command }) => parent === process.pid && command.endsWith('app-server'))
    .map(({ pid }) => pid);

/** The one of them under which `text` is running. */
export const childRunning = (text: string) =>
  codexChildren().find((pid) => descendantsOf(pid).some(({ command }) => command.includes(text)));
