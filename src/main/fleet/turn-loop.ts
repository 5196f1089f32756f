import { holdsOutbox, isBusy, type Problem, type Prompt } from '../../shared/agent.js';
import type { Item, TurnOutcome } from '../../shared/timeline.js';
import { type CodexError, faultOf } from '../codex/errors.js';
import type { SessionEvent } from '../codex/session-events.js';
import type { TurnEnd } from '../codex/turns.js';
import { AT_REST } from './agent-state.js';
import type { ManagedAgent } from './agent.js';
import { Alarm } from './alarm.js';
import { deliver, type Route } from './delivery.js';
import { problemOf, SIGN_IN_EXPIRED, USAGE_LIMIT } from './problems.js';
import { Progress } from './progress.js';
import type { Services } from './services.js';
import { SessionSlot } from './session-slot.js';
import { isCommand } from './turn-request.js';

interface Ending {
  outcome: TurnOutcome;
  problem: Problem | null;
}

const failure = (message: string): Ending => ({
  outcome: 'failed',
  problem: { cause: 'other', message },
});

const endingOf = (error: unknown): Ending => ({
  outcome: faultOf(error) === 'exited' ? 'interrupted' : 'failed',
  problem: problemOf(error),
});

/** Turns an agent's outbox into turns, one at a time, and sees each one to an end. */
export class TurnLoop implements Route {
  readonly agent: ManagedAgent;
  readonly services: Services;
  readonly slot: SessionSlot;
  readonly #progress: Progress;
  /** With the user away, an agent that waits for them lets the next one have its place. */
  readonly #unanswered: Alarm;
  #delivery: { prompt: Prompt; abort: AbortController; settled: Promise<void> } | undefined;
  #halt: { ending: Ending; done: Promise<void> } | undefined;
  #holds = 0;
  /** A child that dies in a turn may have stored more of it than it reported, or less. */
  #isEndUnheard = false;

  constructor(agent: ManagedAgent, services: Services) {
    this.agent = agent;
    this.services = services;
    this.#progress = new Progress(agent.state, agent.conversation, services);
    this.#unanswered = new Alarm(services.timings.silenceMs, () => {
      if (agent.state.facts.phase === 'working') services.turnstile.leave(this);
    });
    this.slot = new SessionSlot(services.pool, services.timings, (event) => this.#receive(event));
  }

  /** Resolves once no stop is under way. */
  async settle(): Promise<void> {
    await this.#halt?.done;
  }

  /** Begins the next turn, if one is due. */
  advance(): void {
    const { phase, outcome, outbox } = this.agent.state.facts;
    if (phase !== 'resting' || this.#halt || this.#holds > 0) return;
    const [prompt] = outbox;
    if (!prompt || holdsOutbox(outcome) || !this.services.turnstile.enter(this)) {
      return this.slot.markIdle();
    }
    const abort = new AbortController();
    const settled = deliver(this, prompt, abort.signal).then(
      (hasBegun) => {
        if (!hasBegun && !abort.signal.aborted) this.#end(undefined);
      },
      (error: unknown) => {
        if (!abort.signal.aborted) this.#failDelivery(error);
      },
    );
    this.#delivery = { prompt, abort, settled };
  }

  /** No turn begins until the returned function is called. */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      this.advance();
    };
  }

  /** Resolves once the agent's processes are gone. `ending` applies if it was at work. */
  halt(ending: Ending): Promise<void> {
    if (this.#halt) return this.#halt.done;
    const wasBusy = isBusy(this.agent.state.view.status);
    this.#isEndUnheard = this.agent.state.facts.phase === 'working';
    if (wasBusy) this.agent.state.show({ phase: 'stopping' });
    this.#delivery?.abort.abort();
    const done = this.#endProcesses().then(
      () => this.#finishHalt(wasBusy ? ending : undefined),
      (error: unknown) => this.#finishHalt(endingOf(error)),
    );
    this.#halt = { ending, done };
    return done;
  }

  async #endProcesses() {
    await Promise.all([this.slot.close(), this.#delivery?.settled]);
    // The delivery may have opened a session in the meantime.
    await this.slot.close();
    await this.agent.conversation.flush();
  }

  #finishHalt(ending: Ending | undefined) {
    this.#halt = undefined;
    if (this.#isEndUnheard) this.agent.state.show({ isHistoryBehind: true });
    if (ending) this.#end(ending);
    else this.advance();
    if (this.#isEndUnheard) this.agent.conversation.feed.reset();
  }

  #failDelivery(error: unknown) {
    if (problemOf(error).cause === 'sign-in' || faultOf(error) === 'not-installed') {
      this.services.account.noteRefusal(error);
    }
    // A request that timed out may still take effect, unless its child is ended.
    void this.halt(endingOf(error));
  }

  #receive(event: SessionEvent) {
    // Codex reports a request that a stop has withdrawn as one that the user declined.
    if (this.#halt && event.type === 'item' && event.item.state === 'declined') return;
    if (event.type === 'turn-started' || event.type === 'item' || event.type === 'delta') {
      this.agent.conversation.apply(event);
    }
    this.#progress.follow(event);
    if (event.type === 'item') this.#onItem(event.item);
    else if (event.type === 'turn-started') this.#onTurnStarted(event.turnId);
    else if (event.type === 'turn-ended') this.#onTurnEnded(event.turnId, event);
    else if (event.type === 'ask') this.#unanswered.start();
    else if (event.type === 'ask-ended') this.#onAskEnded();
    else if (event.type === 'closed') this.#onClosed(event.reason);
  }

  #onItem(item: Item) {
    if (item.kind === 'user') this.agent.outbox.noteStored([item]);
    if (item.kind !== 'command' && item.kind !== 'edit') return;
    const hook = item.state === 'running' ? 'beforeStep' : 'afterStep';
    for (const feature of this.services.features) feature[hook]?.(this.agent, item);
  }

  #onAskEnded() {
    const { asks, inTurn } = this.agent.state.facts;
    if (asks.length > 0) return;
    this.#unanswered.cancel();
    if (inTurn) this.services.turnstile.count(this);
  }

  #onTurnStarted(turnId: string) {
    const { outbox, state } = this.agent;
    for (const feature of this.services.features) feature.turnStarted?.(this.agent, turnId);
    const prompt = this.#delivery?.prompt;
    if (prompt && isCommand(prompt)) outbox.drop(prompt.id);
    if (this.#halt || state.facts.inTurn) return;
    // Codex can begin a turn by itself, as when a sub-agent reports back.
    this.slot.markBusy();
    this.services.turnstile.count(this);
    const fresh = { inTurn: true, since: Date.now(), outcome: null, problem: null };
    state.saveSoon({ ...fresh, phase: 'working' });
  }

  #onTurnEnded(turnId: string, { outcome, error, accountFault }: TurnEnd) {
    const { conversation, outbox } = this.agent;
    const halted = outcome === 'interrupted' ? this.#halt?.ending.outcome : undefined;
    conversation.apply({ type: 'turn-ended', turnId, outcome: halted ?? outcome, error });
    this.#isEndUnheard = false;
    if (this.#halt) return;
    if (accountFault === 'unauthorized') {
      this.services.account.noteExpiry();
      // The child would go on using the old sign-in.
      void this.halt({ outcome: 'failed', problem: SIGN_IN_EXPIRED });
    } else if (accountFault === 'usage-limit') {
      const staysStopped = this.services.turnstile.takeGivenUp(this);
      if (!staysStopped) this.services.turnstile.pause();
      const prompt = this.#delivery?.prompt;
      if (prompt && isCommand(prompt)) outbox.putBack(prompt);
      else outbox.addContinue();
      this.#end(staysStopped ? { outcome: 'stopped', problem: USAGE_LIMIT } : undefined);
    } else if (error !== null) {
      this.#end(failure(error));
    } else if (
      outcome === 'done' &&
      outbox.prompts.some(({ id }) => id === this.#delivery?.prompt.id)
    ) {
      this.#end(failure('Codex ended the turn without taking the prompt. Check your Codex hooks.'));
    } else {
      this.#end({ outcome, problem: null });
    }
  }

  #onClosed(reason: CodexError) {
    const { conversation, state } = this.agent;
    const ending = this.#halt?.ending ?? endingOf(reason);
    const turnId = conversation.runningTurnId;
    if (turnId)
      conversation.apply({ type: 'turn-ended', turnId, outcome: ending.outcome, error: null });
    conversation.apply({ type: 'session-ended' });
    // While a turn is starting, this may be the end of a session that it is replacing.
    if (state.facts.phase === 'working') void this.halt(ending);
  }

  /** With no ending, the agent goes back into the queue. */
  #end(ending: Ending | undefined) {
    const { outbox, state } = this.agent;
    const { asks, inTurn, since, workedMs } = state.facts;
    const now = Date.now();
    const isDone = ending?.outcome === 'done';
    if (isDone || !ending) outbox.forgetAttempts();
    state.saveSoon({
      ...AT_REST,
      ...(ending ?? { outcome: null, problem: null }),
      ...(isDone && { isCutOff: false, unread: true }),
      // A sub-agent's request can outlast its parent's turn.
      asks,
      inTurn: false,
      since: now,
      workedMs: workedMs + (inTurn ? now - since : 0),
    });
    this.#delivery = undefined;
    for (const feature of this.services.features) feature.afterTurn?.(this.agent);
    this.services.turnstile.leave(this);
    this.advance();
  }
}
