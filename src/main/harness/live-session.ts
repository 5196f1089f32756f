import { checkAccount } from '../codex/account.js';
import { declineRequest } from '../codex/asks.js';
import { Child } from '../codex/child.js';
import { faultOf } from '../codex/errors.js';
import type { SessionEvent } from '../codex/session-events.js';
import type { Session } from '../codex/session.js';
import { CodexHarnessError } from './errors.js';
import { openThread, otherWorkspace, type ThreadRequest } from './open-thread.js';
import { Turn } from './turn.js';
import type { HarnessEvent, HarnessSession } from './types.js';

async function closeChild(child: Child) {
  try {
    await child.close();
  } catch {
    throw new CodexHarnessError('provider-failed', 'The Codex process could not be ended.');
  }
}

/** A session from its opening until it is resumed in another child. */
export class LiveSession {
  readonly handle: HarnessSession;
  readonly #child: Child;
  readonly #session: Session;
  readonly #request: ThreadRequest;
  /** Set for as long as the turn's stream is open, which can be after Codex has ended it. */
  #turn: Turn | undefined;
  #isClosing = false;

  /** Leaves no process behind when it rejects. */
  static async open(request: ThreadRequest): Promise<LiveSession> {
    const child = await Child.start({
      neverEscalates: true,
      ...request.settings.child,
      // In the workspace, a relative executable or a launcher could pick up what an agent wrote.
      cwd: process.cwd(),
      autoReply: declineRequest,
    });
    let live: LiveSession | undefined;
    try {
      const session = await openThread(child, request, (event) => live && live.#receive(event));
      if (child.rpc.failure) throw child.rpc.failure;
      return (live = new LiveSession(child, session, request));
    } catch (error) {
      await closeChild(child);
      throw error;
    }
  }

  private constructor(child: Child, session: Session, request: ThreadRequest) {
    this.handle = Object.freeze({
      provider: 'codex',
      sessionId: session.threadId,
      target: 'local',
    });
    this.#child = child;
    this.#session = session;
    this.#request = request;
  }

  get isClosed(): boolean {
    return this.#isClosing || this.#child.rpc.failure !== undefined;
  }

  checkNoStream(): void {
    if (this.#turn) throw new CodexHarnessError('turn-active');
  }

  /** Resuming a session that is still open keeps its child, after the same checks. */
  async checkResumable(workspace: string): Promise<void> {
    if (workspace !== this.#request.workspace) throw otherWorkspace();
    await checkAccount(this.#child.rpc, false);
  }

  /** `abandoned` ends a read that is still waiting for Codex. */
  async *runTurn(prompt: string, abandoned: AbortSignal): AsyncGenerator<HarnessEvent, void> {
    this.#checkOpen();
    this.checkNoStream();
    const turn = (this.#turn = this.#startTurn(prompt));
    abandoned.addEventListener('abort', () => turn.abort(new CodexHarnessError('session-closed')));
    let gaveOutcome = false;
    try {
      while (!gaveOutcome) {
        const event = await turn.next();
        gaveOutcome = !['turn-started', 'tool', 'usage'].includes(event.type);
        if (turn.id === undefined) {
          throw new CodexHarnessError('reason' in event ? event.reason : 'provider-failed');
        }
        yield { ...event, session: this.handle, turnId: turn.id };
      }
    } finally {
      this.#turn = undefined;
      if (!gaveOutcome) await this.close();
    }
  }

  async cancelTurn(turnId: string): Promise<void> {
    this.#checkOpen();
    const turn = this.#turn;
    if (turn?.id === undefined || turn.id !== turnId || turn.hasEnded) {
      throw new CodexHarnessError('turn-not-found');
    }
    try {
      await this.#session.interrupt();
    } catch (error) {
      if (turn.hasEnded) return;
      // Codex refuses to interrupt a turn that is just ending by itself.
      if (faultOf(error) === 'refused') throw new CodexHarnessError('turn-not-found');
      turn.abort(error);
      throw error;
    }
  }

  close(): Promise<void> {
    this.#isClosing = true;
    this.#turn?.abort(new CodexHarnessError('session-closed'));
    return closeChild(this.#child);
  }

  #checkOpen() {
    if (this.isClosed) throw new CodexHarnessError('session-closed');
  }

  #startTurn(prompt: string): Turn {
    // If this fails, `closeSession` tries again and reports it.
    const close = () => this.close().catch(() => {});
    const turn = new Turn(this.#request.settings.turnTimeoutMs, {
      afterInterrupt: () => this.#session.endCommands().catch(close),
      afterAbort: close,
    });
    this.#session
      .startTurn({ kind: 'message', text: prompt })
      .catch((error: unknown) => turn.abort(error));
    return turn;
  }

  #receive(event: SessionEvent) {
    this.#turn?.receive(event);
  }
}
