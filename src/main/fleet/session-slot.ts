import { faultOf } from '../codex/errors.js';
import type { SessionEvent } from '../codex/session-events.js';
import { type ForkPoint, Session, type ThreadSource } from '../codex/session.js';
import { isArchivedRefusal, unarchiveThread } from '../codex/threads.js';
import type { ThreadSettings } from '../codex/thread-settings.js';
import type { AgentRecord } from './agent-record.js';
import { Alarm } from './alarm.js';
import type { Pool } from './pool.js';
import type { Timings } from './timings.js';

export type ThreadRef = Pick<AgentRecord, 'threadId' | 'hasHistory'>;

type Thread = ThreadRef & { forkAt?: ForkPoint };

/** Holds an agent's session while it has one: wakes it when needed, and parks it when idle. */
export class SessionSlot {
  readonly #pool: Pool;
  readonly #stopMs: number;
  readonly #emit: (event: SessionEvent) => void;
  readonly #parking: Alarm;
  #session: Session | undefined;
  #settingsKey = '';
  #isIdle = false;
  /** A thread has one writer, so the next child has to wait for the last one to be gone. */
  #vacated: Promise<unknown> = Promise.resolve();

  constructor(pool: Pool, timings: Timings, emit: (event: SessionEvent) => void) {
    this.#pool = pool;
    this.#stopMs = timings.stopMs;
    this.#emit = emit;
    this.#parking = new Alarm(timings.parkMs, () => void this.#park().catch(() => {}));
  }

  get session(): Session | undefined {
    return this.#session;
  }

  /** Reuses the session unless its settings are out of date. */
  async open(thread: Thread, settings: ThreadSettings, signal: AbortSignal): Promise<Session> {
    this.markBusy();
    // These two go with every turn.
    const settingsKey = JSON.stringify({ ...settings, model: '', effort: '' });
    if (this.#session && this.#settingsKey === settingsKey && !thread.forkAt) return this.#session;
    await this.close();
    const child = await this.#pool.take(signal);
    const abandon = () => void child.close().catch(() => {});
    const openFrom = (source: ThreadSource) =>
      Session.open(child, source, settings, (event) => {
        if (event.type === 'closed') this.#vacate(child.close());
        this.#emit(event);
      });
    signal.addEventListener('abort', abandon);
    try {
      signal.throwIfAborted();
      this.#session = await openThread(thread, openFrom).catch(async (error: unknown) => {
        if (!thread.threadId || !isArchivedRefusal(error)) throw error;
        // Giving an archived thread more work brings it back.
        await unarchiveThread(child.rpc, thread.threadId);
        return openThread(thread, openFrom);
      });
      this.#settingsKey = settingsKey;
      return this.#session;
    } catch (error) {
      await child.close();
      throw error;
    } finally {
      signal.removeEventListener('abort', abandon);
    }
  }

  markBusy(): void {
    this.#isIdle = false;
    this.#parking.cancel();
  }

  markIdle(): void {
    this.#isIdle = true;
    if (this.#session) this.#parking.restart();
  }

  /** Ends the turn, its commands and the child. */
  async close(): Promise<void> {
    const stopping = this.#session?.stop(this.#stopMs);
    if (stopping) this.#vacate(stopping);
    await (stopping ?? this.#vacated);
  }

  #vacate(gone: Promise<void>) {
    this.#session = undefined;
    this.#parking.cancel();
    this.#vacated = gone.catch(() => {});
  }

  async #park() {
    const session = this.#session;
    const hasWork = await session?.hasWork();
    if (!this.#isIdle || session !== this.#session) return;
    if (hasWork) this.#parking.restart();
    else await this.close();
  }
}

async function openThread(
  { threadId, hasHistory, forkAt }: Thread,
  openFrom: (source: ThreadSource) => Promise<Session>,
) {
  if (threadId === null) return openFrom({ kind: 'new' });
  if (forkAt) return openFrom({ kind: 'fork', threadId, at: forkAt });
  try {
    return await openFrom({ kind: 'resume', threadId });
  } catch (error) {
    if (hasHistory || faultOf(error) !== 'thread-missing') throw error;
    return openFrom({ kind: 'new' });
  }
}
