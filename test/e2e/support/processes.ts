import { execFileSync } from 'node:child_process';

function liveProcesses() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' });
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
