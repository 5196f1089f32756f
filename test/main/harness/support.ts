import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { pinnedBinary } from '../../../src/main/codex/pinned-binary.js';
import type { Script } from '../../../src/main/demo/script.js';
import {
  type CodexHarnessOptions,
  createCodexHarnessAdapter,
  type HarnessEvent,
  type HarnessSession,
} from '../../../src/main/harness/index.js';
import { isAlive, linesOf } from '../../support/fake-scenario.js';
import { scriptedCodex } from '../../support/scripted-codex.js';

export const MODEL = 'gpt-6-luna';

export type Options = Partial<CodexHarnessOptions>;

/** An adapter with shorthands, whose sessions are closed when the test ends. */
export function harness(workspace: string, options: Options) {
  const adapter = createCodexHarnessAdapter({ model: MODEL, ...options });
  function closeLater(session: HarnessSession) {
    onTestFinished(() => adapter.closeSession({ session }));
    return session;
  }
  return {
    adapter,
    open: (folder = workspace) =>
      adapter.openSession({ target: 'local', workspace: folder }).then(closeLater),
    resume: (session: HarnessSession, folder = workspace) =>
      adapter.resumeSession({ target: 'local', workspace: folder, session }).then(closeLater),
    run: (session: HarnessSession, prompt = 'Go') => drain(adapter.runTurn({ session, prompt })),
  };
}

export async function drain(stream: AsyncIterable<HarnessEvent>) {
  const events: HarnessEvent[] = [];
  for await (const event of stream) events.push(event);
  return events;
}

/** The pinned Codex on a scripted model, started through a launcher that notes each pid. */
export async function realCodex(script: Script, homeOptions?: object) {
  const { folder, codexHome, env } = await scriptedCodex(script, homeOptions);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const workspace = join(folder, 'workspace');
  mkdirSync(workspace);
  const pidFile = join(folder, 'pids');
  const launch = {
    executable: '/bin/sh',
    executableArgs: ['-c', 'echo $$ >> "$0"; exec "$@"', pidFile, pinnedBinary()],
  };
  const configFile = join(codexHome, 'config.toml');
  return {
    folder,
    workspace,
    codexHome,
    configFile,
    readConfig: () => readFileSync(configFile, 'utf8'),
    livePids: () => linesOf(pidFile).map(Number).filter(isAlive),
    harness: (options?: Options) => harness(workspace, { ...launch, ...options }),
  };
}
