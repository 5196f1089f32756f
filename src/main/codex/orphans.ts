import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';

const MARK = 'WEFT_SESSION';

/** A loop may start another process between the listing and the kill. */
const ROUNDS = 5;

async function findMarked(mark: string): Promise<number[]> {
  // Without a dash, `e` adds the environment on Linux and macOS alike.
  const { stdout } = await promisify(execFile)('ps', ['axeww', '-o', 'pid=,command='], {
    maxBuffer: Infinity,
  });
  const lines = stdout.split('\n').filter((line) => line.includes(`${MARK}=${mark}`));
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
      for (const pid of pids) {
        try {
          process.kill(pid, 'SIGKILL');
        } catch {
          // It has ended already.
        }
      }
    }
  }
}
