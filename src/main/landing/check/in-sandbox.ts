import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Project } from '../../../shared/project.js';
import { Child } from '../../codex/child.js';
import { readProfile } from '../../codex/sandbox.js';
import {
  runSandboxed,
  sandboxArguments,
  type SandboxedCommand,
} from '../../codex/sandboxed-command.js';
import type { Services } from '../../fleet/services.js';
import { sandboxOf } from '../../fleet/thread-settings.js';

interface Options extends SandboxedCommand {
  project: Project;
  signal: AbortSignal;
}

/**
 * Runs a command in the sandbox that the project's agents have, and gives its exit code, or null
 * once it is out of time. However it settles, the command's processes are gone.
 */
export async function runInSandbox(services: Services, options: Options): Promise<number | null> {
  const { project, cwd, signal } = options;
  const { pool, timings } = services;
  const timeoutMs = project.settings.checkTimeoutMinutes * 60_000;
  const sandbox = sandboxOf(project, 'workspace-write', services);
  const profile = await pool.read((rpc) => readProfile(rpc, project.path, sandbox));
  const folder = join(services.store.home, 'empty');
  await mkdir(folder, { recursive: true });
  const child = await Child.start({
    executable: pool.executable,
    executableArgs: sandboxArguments(profile, [project.path, cwd]),
    cwd: folder,
    env: await services.env,
    requestTimeoutMs: timeoutMs + timings.requestMs,
    shutdownTimeoutMs: timings.shutdownMs,
    maxMessageLength: 64 * 1024 * 1024,
    signal,
  });
  let giveUp = () => {};
  const givenUp = new Promise<null>((resolve) => (giveUp = () => resolve(null)));
  const timer = setTimeout(giveUp, timeoutMs);
  signal.addEventListener('abort', giveUp);
  try {
    signal.throwIfAborted();
    const exitCode = await Promise.race([runSandboxed(child.rpc, options), givenUp]);
    signal.throwIfAborted();
    return exitCode;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', giveUp);
    await child.close();
  }
}
