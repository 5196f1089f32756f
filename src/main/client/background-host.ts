import { spawn } from 'node:child_process';
import { mkdir, open, truncate } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { codeOf, messageOf } from '../../shared/errors.js';
import { commandLineFile } from '../host/locations.js';
import { runFolder } from '../host/socket-address.js';
import { onQuitSignal } from './quit-signal.js';

/** The hidden command that calls `runBackgroundHost`. */
export const BACKGROUND_HOST_COMMAND = 'background-host';

/** What the new process tells the one that started it. */
interface Report {
  failure?: { message: string; code: unknown };
}

/** A host writes to it only as it fails, so a look at each start keeps it bounded. */
const MAX_LOG_BYTES = 256 * 1024;

const logFile = (home: string) => join(runFolder(home), 'host.log');

/** Resolves once a process of its own is the host, or has found that another one is. */
export async function startBackgroundHost(home: string): Promise<void> {
  await mkdir(runFolder(home), { recursive: true, mode: 0o700 });
  const log = await open(logFile(home), 'a', 0o600);
  if ((await log.stat()).size > MAX_LOG_BYTES) await truncate(logFile(home));
  const { CODEX_HOME } = process.env;
  const child = spawn(process.execPath, [commandLineFile(), BACKGROUND_HOST_COMMAND], {
    // It outlives this command, so it holds neither its folder nor its terminal.
    cwd: dirname(process.execPath),
    detached: true,
    stdio: ['ignore', log.fd, log.fd, 'ipc'],
    env: { ...process.env, WEFT_HOME: home, CODEX_HOME: CODEX_HOME && resolve(CODEX_HOME) },
    windowsHide: true,
  });
  const { failure } = await new Promise<Report>((settle, reject) => {
    child.once('message', settle).once('error', reject);
    child.once('disconnect', () => {
      reject(new Error(`Weft could not start in the background. ${logFile(home)} says why.`));
    });
  }).finally(() => log.close());
  if (child.connected) child.disconnect();
  child.unref();
  if (failure) throw Object.assign(new Error(failure.message), { code: failure.code });
}

/** The callback keeps a starter that has gone from being an error. */
const report = (outcome: Report) => process.send?.(outcome, () => {});

/** Hosts a data folder until it has no work and no client. */
export async function runBackgroundHost(home: string): Promise<void> {
  const { startHost } = await import('../host/host.js');
  const starting = startHost(home, { onIdle: quit });

  function quit() {
    void starting
      .then((host) => host?.close())
      .catch((error: unknown) => console.error(messageOf(error)))
      .finally(() => process.exit());
  }

  onQuitSignal(quit);
  try {
    await starting;
    report({});
  } catch (error) {
    report({ failure: { message: messageOf(error), code: codeOf(error) } });
    throw error;
  }
}
