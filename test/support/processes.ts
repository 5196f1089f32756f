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

export function descendantsOf(root: number, all = liveProcesses()): Process[] {
  const below = (pid: number): Process[] =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}

export function survivorsOf(processes: Process[]): Process[] {
  const live = new Set(liveProcesses().map(({ pid }) => pid));
  return processes.filter(({ pid }) => live.has(pid));
}

const isCodexChild = ({ parent, command }: Process) =>
  parent === process.pid && command.endsWith('app-server');

/** The Codex processes that this test process has started. */
export const codexChildren = () =>
  liveProcesses()
    .filter(isCodexChild)
    .map(({ pid }) => pid);

/** The one of them under which `text` is running. */
export function childRunning(text: string) {
  const all = liveProcesses();
  const runsIt = ({ pid }: Process) =>
    descendantsOf(pid, all).some(({ command }) => command.includes(text));
  return all.filter(isCodexChild).find(runsIt)?.pid;
}
