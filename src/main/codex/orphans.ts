import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';

const MARK = 'WEFT_SESSION';

/** A loop may start another process between the listing and the kill. */
const ROUNDS = 5;

async function listProcesses(...args: string[]) {
  const { stdout } = await promisify(execFile)('ps', args, { maxBuffer: Infinity });
  return stdout.split('\n');
}

function kill(pid: number) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/**
 * On Linux, a sandbox whose parent dies while it starts waits for ever, though it was told to die
 * too. Codex gives it no environment to mark, but its arguments name the data folder. Never rejects.
 */
export async function endStuckSandboxes(home: string): Promise<void> {
  if (process.platform !== 'linux') return;
  const lines = await listProcesses('axww', '-o', 'pid=,ppid=,command=').catch(() => []);
  const all = lines.map((line) => /^ *(\d+) +(\d+) (\S+)(.*)/.exec(line) ?? []);
  const adopters = new Set(
    all
      .filter(([, pid, , program = '']) => pid === '1' || program.endsWith('systemd'))
      .map(([, pid]) => pid),
  );
  for (const [, pid, parent, program, args = ''] of all) {
    const isOurs = args.includes(' --die-with-parent ') && args.includes(` ${home}/`);
    if (program === 'bwrap' && isOurs && adopters.has(parent)) kill(Number(pid));
  }
}

async function findMarked(mark: string): Promise<number[]> {
  // Without a dash, `e` adds the environment on Linux and macOS alike.
  const all = await listProcesses('axeww', '-o', 'pid=,command=');
  const lines = all.filter((line) => line.includes(`${MARK}=${mark}`));
  return lines.map((line) => Number.parseInt(line)).filter((pid) => pid > 0);
}

/**
 * A Codex that is killed leaves its unsandboxed commands running, with no parent to find them by.
 * They do inherit `env`, whose mark no other process has.
 */
export class Orphans {
  readonly #mark = randomUUID();
  readonly env = { [MARK]: this.#mark };

  /** Never rejects, and does nothing where there is no `ps`. */
  async end(): Promise<void> {
    if (process.platform === 'win32') return;
    for (let round = 0; round < ROUNDS; round++) {
      const pids = await findMarked(this.#mark).catch(() => []);
      if (pids.length === 0) return;
      for (const pid of pids) kill(pid);
    }
  }
}
