import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child } from '../src/main/codex/child.js';
import { pinnedBinary } from '../src/main/codex/pinned-binary.js';
import { runReadOnly } from '../src/main/codex/read-only-command.js';
import {
  type CodexHarnessAdapter,
  CodexHarnessError,
  createCodexHarnessAdapter,
  type HarnessSession,
} from '../src/main/harness/index.js';
import { redact } from '../src/main/harness/redact.js';

const PROGRAM = 'hello.mjs';

const STEPS = [
  {
    output: 'hello world',
    prompt: `Write ${PROGRAM}, a Node.js program that prints exactly one line: hello world`,
  },
  // It names no file, so that it leans on the resumed conversation.
  {
    output: 'hello Codex',
    prompt: 'Change the program that you wrote so that it prints exactly one line: hello Codex',
  },
];

type Report = (evidence: string) => void;

/** A failure in the proof's own words, and so safe to print. */
class ProofError extends Error {}

export function describeFailure(error: unknown): string {
  if (error instanceof ProofError) return error.message;
  const { reason, message } = redact(error);
  return `${message} (${reason})`;
}

async function completeTurn(
  adapter: CodexHarnessAdapter,
  turn: { session: HarnessSession; prompt: string },
  report: Report,
) {
  for await (const event of adapter.runTurn(turn)) {
    report(event.type === 'usage' ? `  usage: ${event.usage.quantity} tokens` : `  ${event.type}`);
    if (event.type === 'failed') throw new CodexHarnessError(event.reason);
    if (event.type === 'cancelled') throw new ProofError('The turn was cancelled.');
  }
}

/** An agent wrote the program, so it runs in the sandbox and its output is never shown. */
async function verify(workspace: string, expected: string) {
  const child = await Child.start({
    executable: pinnedBinary(),
    cwd: workspace,
    requestTimeoutMs: 30_000,
    shutdownTimeoutMs: 2000,
    maxMessageLength: 2 ** 21,
  });
  try {
    const { exitCode, stdout } = await runReadOnly(
      child.rpc,
      [process.execPath, PROGRAM],
      workspace,
    );
    if (exitCode !== 0) throw new ProofError(`${PROGRAM} exited with code ${exitCode}.`);
    if (stdout.replace(/\r?\n$/, '') !== expected) {
      throw new ProofError(`${PROGRAM} did not print "${expected}".`);
    }
  } finally {
    await child.close();
  }
}

async function runSteps(model: string, workspace: string, report: Report, stop: AbortSignal) {
  const place = { target: 'local', workspace } as const;
  let stored: HarnessSession | undefined;
  for (const { prompt, output } of STEPS) {
    // An adapter for each step: only the stored thread links the two.
    const adapter = createCodexHarnessAdapter({
      model,
      executable: pinnedBinary(),
      trustWorkspace: false,
    });
    const session: HarnessSession = stored
      ? await adapter.resumeSession({ ...place, session: stored })
      : await adapter.openSession(place);
    report(`${stored ? 'Resumed' : 'Opened'} thread ${session.sessionId} in a new process`);
    stored = session;
    const endTurn = () => void adapter.closeSession({ session }).catch(() => {});
    stop.addEventListener('abort', endTurn);
    try {
      stop.throwIfAborted();
      await completeTurn(adapter, { session, prompt }, report);
      await verify(workspace, output);
      report(`Verified in the sandbox: ${PROGRAM} prints "${output}"`);
    } finally {
      stop.removeEventListener('abort', endTurn);
      await adapter.closeSession({ session });
      report('Closed the process');
    }
  }
}

/** Rejects unless every step held. Removes its workspace either way. */
export async function runProof(model: string, report: Report, stop: AbortSignal): Promise<void> {
  const workspace = await realpath(await mkdtemp(join(tmpdir(), 'weft-proof-')));
  try {
    await runSteps(model, workspace, report, stop);
  } finally {
    await rm(workspace, { recursive: true, force: true, maxRetries: 5 });
    report('Removed the workspace');
  }
}
