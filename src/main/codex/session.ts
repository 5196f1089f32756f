import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../../shared/ask.js';
import { checkAccount } from './account.js';
import type { Child } from './child.js';
import { finishesWithin } from './deadline.js';
import { CodexError } from './errors.js';
import { OpenAsks } from './open-asks.js';
import type { ServerNotification } from './protocol.js';
import type { Rpc } from './rpc.js';
import { isTurnEvent, type SessionEvent, translateNotification } from './session-events.js';
import { checkThread, readThreadParams, type ThreadSettings } from './thread-settings.js';
import { inputParams, requestTurn, type TurnInput, type TurnRequest } from './turn-requests.js';

/** Left empty, a fork takes the whole thread. */
export interface ForkPoint {
  beforeTurnId?: string;
  lastTurnId?: string;
}

export type ThreadSource =
  | { kind: 'new' }
  | { kind: 'resume'; threadId: string }
  | { kind: 'fork'; threadId: string; at: ForkPoint };

const STOP_POLL_MS = 20;

async function openThread(rpc: Rpc, source: ThreadSource, settings: ThreadSettings) {
  const [, params] = await Promise.all([
    checkAccount(rpc, settings.allowOtherBilling),
    readThreadParams(rpc, settings),
  ]);
  if (source.kind === 'new') return rpc.request('thread/start', params);
  const stored = { ...params, threadId: source.threadId, excludeTurns: true };
  if (source.kind === 'resume') return rpc.request('thread/resume', stored);
  return rpc.request('thread/fork', { ...stored, ...source.at });
}

/** One child serving one thread. */
export class Session {
  readonly threadId: string;
  /** The thread's folder, as Codex reports it. */
  readonly cwd: string;
  readonly #child: Child;
  readonly #emit: (event: SessionEvent) => void;
  readonly #asks: OpenAsks;
  /** By thread id: sub-agents share the connection, each with turns of its own. */
  readonly #activeTurns = new Map<string, { id: string; interrupt?: Promise<unknown> }>();
  /** This thread and its sub-agents', whose commands can outlive their turns. */
  readonly #threadIds = new Set<string>();
  #turnPending = false;
  /** Set while a reviewer works on this thread's behalf. */
  #isReviewing = false;

  /** Checks the account, then opens the thread. The caller still owns `child` if this rejects. */
  static async open(
    child: Child,
    source: ThreadSource,
    settings: ThreadSettings,
    emit: (event: SessionEvent) => void,
  ): Promise<Session> {
    const reply = await openThread(child.rpc, source, settings);
    checkThread(reply, settings);
    if (source.kind === 'resume' && reply.thread.id !== source.threadId) {
      throw new CodexError('protocol', 'Codex resumed another thread.');
    }
    if (child.rpc.failure) throw child.rpc.failure;
    return new Session(child, reply.thread.id, reply.cwd, emit);
  }

  private constructor(
    child: Child,
    threadId: string,
    cwd: string,
    emit: (event: SessionEvent) => void,
  ) {
    this.threadId = threadId;
    this.cwd = cwd;
    this.#threadIds.add(threadId);
    this.#child = child;
    this.#emit = emit;
    this.#asks = new OpenAsks(child.rpc, cwd, emit);
    child.rpc
      .on('notification', (notification) => this.#receive(notification))
      .on('request', (request) => this.#asks.add(request))
      .once('failed', (reason) => {
        this.#asks.expire(() => true);
        emit({ type: 'closed', reason });
      });
  }

  async startTurn(request: TurnRequest): Promise<void> {
    this.#turnPending = true;
    try {
      await requestTurn(this.#child.rpc, this.threadId, request);
    } catch (error) {
      this.#turnPending = false;
      throw error;
    }
  }

  /** Rejects unless `turnId` is still running. */
  async steer(turnId: string, input: TurnInput): Promise<void> {
    const turn = { threadId: this.threadId, expectedTurnId: turnId };
    await this.#child.rpc.request('turn/steer', { ...turn, ...inputParams(input) });
  }

  answer(askId: string, answer: Answer): void {
    this.#asks.answer(askId, answer);
  }

  /** Asks once for each active turn to end: Codex may never answer a second request. */
  async interrupt(): Promise<void> {
    const requests = [...this.#activeTurns].map(
      ([threadId, turn]) =>
        (turn.interrupt ??= this.#child.rpc.request('turn/interrupt', {
          threadId,
          turnId: turn.id,
        })),
    );
    await Promise.all(requests);
  }

  /** Commands outlive an interrupt, and this ends them. */
  async endCommands(): Promise<void> {
    const clean = (threadId: string) =>
      this.#child.rpc.request('thread/backgroundTerminals/clean', { threadId });
    await Promise.all(
      [...this.#threadIds].map((id) =>
        id === this.threadId ? clean(id) : clean(id).catch(() => {}),
      ),
    );
  }

  /** Whether a turn, a sub-agent or a command such as a dev server is still going. */
  async hasWork(): Promise<boolean> {
    const lists = await Promise.allSettled(
      [...this.#threadIds].map((threadId) =>
        this.#child.rpc.request('thread/backgroundTerminals/list', { threadId }),
      ),
    );
    if (this.#child.rpc.failure) return false;
    // Codex refuses the request for a sub-agent that it has unloaded.
    const hasCommands = lists.some((list) => list.status === 'fulfilled' && list.value.data.length);
    return hasCommands || this.#turnPending || this.#activeTurns.size > 0;
  }

  /**
   * Lets Codex wind the work down, so that it stores what it can, then ends the child. Only that
   * also catches a command that was just being spawned, or one that ignores its signal.
   */
  async stop(deadlineMs: number): Promise<void> {
    await finishesWithin(deadlineMs, this.#windDown());
    await this.close();
  }

  close(): Promise<void> {
    return this.#child.close();
  }

  async #windDown() {
    while (await this.hasWork()) {
      // A turn that has just ended by itself refuses the interrupt.
      await this.interrupt().catch(() => {});
      await this.endCommands();
      await sleep(STOP_POLL_MS);
    }
  }

  #receive(notification: ServerNotification) {
    if (notification.method === 'serverRequest/resolved') {
      this.#asks.expire(({ requestId }) => requestId === notification.params.requestId);
      return;
    }
    const event = translateNotification(notification, this.cwd);
    if (!event) return;
    const { threadId = this.threadId } = notification.params as { threadId?: string };
    if (
      notification.method === 'item/started' &&
      notification.params.item.type === 'enteredReviewMode'
    ) {
      this.#pass(threadId, { type: 'turn-started', turnId: notification.params.turnId });
      this.#isReviewing = true;
    }
    if (threadId === this.threadId && this.#isReviewing) {
      // The reviewer's turn is part of the review's, and its messages only repeat the findings.
      if (event.type === 'turn-started') {
        // Codex takes an interrupt only under this id.
        this.#activeTurns.set(threadId, { id: event.turnId });
        return;
      }
      if (event.type === 'item' && event.item.kind === 'message') return;
      if (event.type === 'turn-ended') this.#isReviewing = false;
    }
    this.#pass(threadId, event);
  }

  #pass(threadId: string, event: SessionEvent) {
    const isOwn = threadId === this.threadId;
    if (event.type === 'item') this.#asks.noteItem(event.item);
    if (event.type === 'turn-started') {
      this.#threadIds.add(threadId);
      this.#activeTurns.set(threadId, { id: event.turnId });
    }
    if (event.type === 'turn-ended') {
      this.#activeTurns.delete(threadId);
      this.#asks.expire((ask) => ask.threadId === threadId);
    }
    if (isOwn && (event.type === 'turn-started' || event.type === 'turn-ended')) {
      this.#turnPending = false;
    }
    if (isOwn) this.#emit(event);
    else if (isTurnEvent(event)) this.#emit({ type: 'sub-agent', threadId, event });
  }
}
