import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../../shared/project.js';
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
  const timeoutMs = project.settings.checkTimeoutMinutes * timings.minuteMs;
  const sandbox = sandboxOf(project, 'workspace-write', services);
  const profile = await pool.read((rpc) => readProfile(rpc, project.path, sandbox, cwd));
  const executableArgs = sandboxArguments(profile, [project.path, cwd]);
  const requestTimeoutMs = timeoutMs + timings.requestMs;
  const child = await pool.startWith({ executableArgs, requestTimeoutMs }, signal);
  const ended = new AbortController();
  try {
    signal.throwIfAborted();
    const outOfTime = sleep(timeoutMs, null, { signal: AbortSignal.any([signal, ended.signal]) });
    return await Promise.race([runSandboxed(child.rpc, options), outOfTime]);
  } finally {
    ended.abort();
    await child.close();
  }
}
