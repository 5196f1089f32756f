import { CodexHarnessError } from './errors.js';
import { checkOptions, checkPlace, checkPrompt, checkSession } from './inputs.js';
import { LiveSession } from './live-session.js';
import { redacting } from './redact.js';
import type { CodexHarnessAdapter, CodexHarnessOptions, HarnessSession } from './types.js';

/** A generator's own `return` would wait behind a pending read, and so for a silent Codex. */
function abandonable<T>(generate: (abandoned: AbortSignal) => AsyncGenerator<T, void>) {
  const abandon = new AbortController();
  const generator = generate(abandon.signal);
  const finish = generator.return.bind(generator);
  generator.return = (value) => {
    abandon.abort();
    return finish(value);
  };
  return generator;
}

/** Starts no process. Throws `invalid-request` for an option that is not allowed. */
export function createCodexHarnessAdapter(options: CodexHarnessOptions): CodexHarnessAdapter {
  const settings = checkOptions(options);
  /** Closed sessions stay, so that closing one again is not an error. */
  const sessions = new Map<string, LiveSession>();
  const resumesAndCloses = new Map<string, Promise<unknown>>();

  function find(session: HarnessSession | undefined): LiveSession {
    const live = sessions.get(checkSession(session));
    if (!live) throw new CodexHarnessError('session-not-found');
    return live;
  }

  /** Keeps two resumes from starting two children, and a close from missing the new one. */
  function inOrder<T>(sessionId: string, work: () => Promise<T>): Promise<T> {
    const result = resumesAndCloses.get(sessionId)?.then(work, work) ?? work();
    resumesAndCloses.set(sessionId, result);
    return result.finally(() => {
      if (resumesAndCloses.get(sessionId) === result) resumesAndCloses.delete(sessionId);
    });
  }

  async function open(workspace: string, threadId?: string): Promise<HarnessSession> {
    const live = await LiveSession.open({ settings, workspace, threadId });
    sessions.set(live.handle.sessionId, live);
    return live.handle;
  }

  async function resume(workspace: string, threadId: string): Promise<HarnessSession> {
    const known = sessions.get(threadId);
    known?.checkNoStream();
    if (known && !known.isClosed) {
      await known.checkResumable(workspace);
      return known.handle;
    }
    // Codex lets one process write a thread, so the old child has to be gone.
    await known?.close();
    return open(workspace, threadId);
  }

  return {
    describe: () => ({
      provider: 'codex',
      targets: ['local'],
      features: ['resume', 'cancel', 'usage'],
    }),

    openSession: (request) => redacting(async () => open(await checkPlace(request))),

    resumeSession: (request) =>
      redacting(() => {
        const id = checkSession(request?.session);
        return inOrder(id, async () => resume(await checkPlace(request), id));
      }),

    runTurn: (request) =>
      abandonable(async function* (abandoned) {
        const prompt = checkPrompt(request?.prompt);
        yield* find(request.session).runTurn(prompt, abandoned);
      }),

    cancelTurn: (request) => redacting(() => find(request?.session).cancelTurn(request.turnId)),

    closeSession: (request) =>
      redacting(() =>
        inOrder(checkSession(request?.session), async () => find(request.session).close()),
      ),
  };
}
