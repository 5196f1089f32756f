import { type ChildProcess, execFile } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const GRACE_MS = 2000;

const run = promisify(execFile);

/** The group that `leader` leads, and those that its descendants have made. */
async function groupsUnder(leader: number): Promise<Set<number>> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,pgid=']).catch(() => ({
    stdout: '',
  }));
  const table = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const members = new Set([leader]);
  const groups = new Set([leader]);
  for (const member of members) {
    for (const [pid, parent, group] of table) {
      if (!pid || !group || (parent !== member && group !== member)) continue;
      members.add(pid);
      groups.add(group);
    }
  }
  return groups;
}

function signalGroups(groups: Set<number>, signal: NodeJS.Signals) {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch {
      // It has ended already.
    }
  }
}

/** Asks a detached child and all below it to end, then kills what is left. */
export async function endProcessTree(child: ChildProcess): Promise<void> {
  const { pid, stdout } = child;
  if (!pid || child.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, 'exit');
  if (process.platform === 'win32') {
    // Windows looks for a program in the working directory first, where an agent may have written.
    const cwd = dirname(process.execPath);
    await run('taskkill', ['/pid', String(pid), '/t', '/f'], { cwd }).catch(() => child.kill());
  } else {
    // A shell dies at once, while the server under it holds the output open as it cleans up.
    const finished = Promise.all([exited, stdout?.readable && once(stdout, 'close')]);
    const groups = await groupsUnder(pid);
    signalGroups(groups, 'SIGTERM');
    await Promise.race([finished, sleep(GRACE_MS, undefined, { ref: false })]);
    signalGroups(groups, 'SIGKILL');
  }
  await exited;
}
