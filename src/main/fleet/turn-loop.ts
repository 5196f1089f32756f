import { holdsOutbox, isBusy, type Problem, type Prompt } from '../../shared/agent.js';
import type { TurnOutcome } from '../../shared/timeline.js';
import { type CodexError, faultOf } from '../codex/errors.js';
import type { SessionEvent } from '../codex/session-events.js';
import type { TurnEnd } from '../codex/turns.js';
import { type AgentState, AT_REST } from './agent-state.js';
import type { Conversation } from './conversation.js';
import { noteStoredPrompts } from './history.js';
import { problemOf, SIGN_IN_EXPIRED } from './problems.js';
import { Progress } from './progress.js';
import type { Services } from './services.js';
import { SessionSlot } from './session-slot.js';
import { threadSettingsOf } from './thread-settings.js';

export interface Ending {
  outcome: TurnOutcome;
  problem: Problem | null;
}

const failure = (message: string): Ending => ({
  outcome: 'failed',
  problem: { cause: 'other', message },
});

/** Turns an agent's outbox into turns, one at a time, and sees each one to an end. */
export class TurnLoop {
  readonly slot: SessionSlot;
  readonly #state: AgentState;
  readonly #conversation: Conversation;
  readonly #services: Services;
  readonly #progress: Progress;
  #delivery: { abort: AbortController; settled: Promise<void> } | undefined;
  #halt: { ending: Ending; done: Promise<void> } | undefined;

  constructor(state: AgentState, conversation: Conversation, services: Services) {
    this.#state = state;
    this.#conversation = conversation;
    this.#services = services;
    this.#progress = new Progress(state, conversation, services);
    this.slot = new SessionSlot(services.pool, services.timings, (event) => this.#receive(event));
  }

  /** Resolves once no stop is under way. */
  async settle(): Promise<void> {
    await this.#halt?.done;
  }

  /** Begins the next turn, if one is due. */
  advance(): void {
    const { phase, outcome, outbox } = this.#state.facts;
    if (phase !== 'resting' || this.#halt) return;
    const [prompt] = outbox;
    if (!prompt || holdsOutbox(outcome)) return this.slot.markIdle();
    const abort = new AbortController();
    const settled = this.#deliver(prompt, abort.signal).catch((error: unknown) => {
      if (!abort.signal.aborted) this.#failDelivery(error);
    });
    this.#delivery = { abort, settled };
  }

  /** Resolves once the agent's processes are gone. `ending` applies if it was at work. */
  halt(ending: Ending): Promise<void> {
    if (this.#halt) return this.#halt.done;
    const wasBusy = isBusy(this.#state.view.status);
    if (wasBusy) this.#state.show({ phase: 'stopping' });
    this.#delivery?.abort.abort();
    const done = this.#endProcesses().then(
      () => this.#finishHalt(wasBusy ? ending : undefined),
      (error: unknown) => this.#finishHalt({ outcome: 'failed', problem: problemOf(error) }),
    );
    this.#halt = { ending, done };
    return done;
  }

  async #endProcesses() {
    await Promise.all([this.slot.close(), this.#delivery?.settled]);
    // The delivery may have opened a session in the meantime.
    await this.slot.close();
    await this.#conversation.flush();
  }

  #finishHalt(ending: Ending | undefined) {
    this.#halt = undefined;
    if (ending) this.#end(ending);
    else this.advance();
  }

  async #deliver(prompt: Prompt, signal: AbortSignal) {
    const state = this.#state;
    const saved = state.save({
      phase: 'starting',
      inTurn: true,
      since: Date.now(),
      outbox: state.facts.outbox.with(0, { ...prompt, attempted: true }),
    });
    // A failure is met below, once the session that opens meanwhile can be closed again.
    saved.catch(() => {});
    const settings = threadSettingsOf(state.facts, this.#services);
    const session = await this.slot.open(state.facts, settings, signal);
    await saved;
    // After a crash, only this thread's history can tell whether the prompt arrived.
    if (session.threadId !== state.facts.threadId) {
      await state.save({ threadId: session.threadId, mustFork: false });
    }
    signal.throwIfAborted();
    state.show({ phase: 'working' });
    await session.startTurn(prompt.text, prompt.id);
  }

  #failDelivery(error: unknown) {
    const problem = problemOf(error);
    if (problem.cause === 'sign-in' || faultOf(error) === 'not-installed') {
      this.#services.account.noteRefusal(error);
    }
    // A request that timed out may still take effect, unless its child is ended.
    void this.halt({ outcome: faultOf(error) === 'exited' ? 'interrupted' : 'failed', problem });
  }

  #receive(event: SessionEvent) {
    if (event.type === 'turn-started' || event.type === 'item' || event.type === 'delta') {
      this.#conversation.apply(event);
    }
    this.#progress.follow(event);
    if (event.type === 'item') noteStoredPrompts(this.#state, [event.item]);
    else if (event.type === 'turn-started') this.#onTurnStarted();
    else if (event.type === 'turn-ended') this.#onTurnEnded(event.turnId, event);
    else if (event.type === 'closed') this.#onClosed(event.reason);
  }

  #onTurnStarted() {
    if (this.#halt || this.#state.facts.inTurn) return;
    // Codex can begin a turn by itself, as when a sub-agent reports back.
    this.slot.markBusy();
    const fresh = { inTurn: true, since: Date.now(), outcome: null, problem: null };
    this.#state.saveSoon({ ...fresh, phase: 'working' });
  }

  #onTurnEnded(turnId: string, { outcome, error, unauthorized }: TurnEnd) {
    const halted = outcome === 'interrupted' ? this.#halt?.ending.outcome : undefined;
    this.#conversation.apply({ type: 'turn-ended', turnId, outcome: halted ?? outcome, error });
    if (this.#halt) return;
    if (unauthorized) {
      this.#services.account.noteExpiry();
      // The child would go on using the old sign-in.
      void this.halt({ outcome: 'failed', problem: SIGN_IN_EXPIRED });
    } else if (error !== null) {
      this.#end(failure(error));
    } else if (outcome === 'done' && this.#state.facts.outbox[0]?.attempted) {
      this.#end(failure('Codex ended the turn without taking the prompt. Check your Codex hooks.'));
    } else {
      this.#end({ outcome, problem: null });
    }
  }

  #onClosed(reason: CodexError) {
    const ending = this.#halt?.ending ?? {
      outcome: reason.fault === 'exited' ? 'interrupted' : 'failed',
      problem: problemOf(reason),
    };
    const turnId = this.#conversation.runningTurnId;
    if (turnId) {
      this.#conversation.apply({
        type: 'turn-ended',
        turnId,
        outcome: ending.outcome,
        error: null,
      });
    }
    this.#conversation.apply({ type: 'session-ended' });
    // While a turn is starting, this may be the end of a session that it is replacing.
    if (this.#state.facts.phase === 'working') void this.halt(ending);
  }

  #end({ outcome, problem }: Ending) {
    const { asks } = this.#state.facts;
    this.#state.saveSoon({ ...AT_REST, asks, inTurn: false, since: Date.now(), outcome, problem });
    this.advance();
  }
}
