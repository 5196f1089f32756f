import pLimit from 'p-limit';
import { holdsOutbox, isBusy } from '../../shared/agent.js';
import type { AgentChoices } from '../../shared/api/new-agent.js';
import type { Answer } from '../../shared/ask.js';
import type { ForkPoint } from '../codex/session.js';
import { type AgentRecord, agentRecordSchema } from './agent-record.js';
import { AgentState } from './agent-state.js';
import { Conversation } from './conversation.js';
import { CutOffs } from './cut-offs.js';
import { steer } from './delivery.js';
import { readAgentHistory } from './history.js';
import { chooseModel } from './model-choice.js';
import { Outbox } from './outbox.js';
import { problemOf, WEFT_QUIT } from './problems.js';
import type { Services } from './services.js';
import type { ThreadRef } from './session-slot.js';
import { threadSettingsOf } from './thread-settings.js';
import { TurnLoop } from './turn-loop.js';
import { checkImages } from './turn-request.js';

const CAUSE_OF_REMEDY = {
  fork: 'open-elsewhere',
  'new-thread': 'history-gone',
  'restore-workspace': 'workspace-missing',
} as const;

export const REMOVED = 'This agent was removed. Restore it first.';

const AT_WORK = 'The agent is at work. Stop it first, or wait for its turn to end.';

export const NO_THREAD: ThreadRef = { threadId: null, hasHistory: false };

export function requireAtRest({ state }: ManagedAgent): void {
  if (isBusy(state.view.status)) throw new Error(AT_WORK);
}

export const agentFile = ({ store }: Services, id: string) =>
  store.file(`agents/${id}`, agentRecordSchema);

/** What can be done with one agent. */
export class ManagedAgent {
  readonly state: AgentState;
  readonly outbox: Outbox;
  readonly conversation: Conversation;
  readonly #services: Services;
  readonly #loop: TurnLoop;
  readonly #oneAtATime = pLimit(1);

  constructor(record: AgentRecord, services: Services) {
    const { pacer, pool, store, summary } = services;
    this.#services = services;
    this.state = new AgentState(record, agentFile(services, record.id), summary);
    this.outbox = new Outbox(this.state);
    this.conversation = new Conversation({
      pacer,
      cutOffs: new CutOffs(store, record.id),
      readHistory: (page) => readAgentHistory(this, pool, page),
      onFault: summary.notify,
    });
    this.#loop = new TurnLoop(this, services);
  }

  get id(): string {
    return this.state.facts.id;
  }

  get isParked(): boolean {
    return !this.#loop.slot.session;
  }

  /** Someone is reading its conversation, or waiting for work on it. */
  get isInUse(): boolean {
    return this.conversation.feed.isWatched || this.#oneAtATime.activeCount > 0;
  }

  /** Takes up where an earlier host left off. Starts no turn that the user has not asked for. */
  wake(): void {
    if (this.state.facts.inTurn) {
      this.state.show({
        inTurn: false,
        outcome: 'interrupted',
        problem: WEFT_QUIT,
        isHistoryBehind: true,
      });
    }
    this.#loop.advance();
  }

  async send(text: string, options: { images?: string[]; steer?: boolean } = {}): Promise<void> {
    checkImages({ text, images: options.images }, this.#services.store.home);
    await this.#catchUp();
    const prompt = this.outbox.add(text, options.images);
    try {
      await this.#release();
    } catch (error) {
      await this.#takeBack(prompt.id, error);
      throw error;
    }
    // The next turn may have begun with it in the meantime.
    if (options.steer && this.outbox.prompts.includes(prompt)) await steer(this.#loop, prompt);
  }

  async steer(promptId: string): Promise<void> {
    await steer(this.#loop, this.outbox.waiting(promptId));
  }

  async configure({ model, effort, access, planning }: AgentChoices): Promise<void> {
    const models = model || effort ? await this.#services.account.requireModels() : undefined;
    const { facts } = this.state;
    await this.state.save({
      ...(models && chooseModel(models, { model, effort }, facts)),
      access: access ?? facts.access,
      planning: planning ?? facts.planning,
    });
  }

  answer(askId: string, answer: Answer): void {
    const { session } = this.#loop.slot;
    if (!session) throw new Error('That request has expired.');
    session.answer(askId, answer);
  }

  async stop(): Promise<void> {
    await Promise.all([
      this.#loop.halt({ outcome: 'stopped', problem: null }),
      ...this.#services.features.flatMap((each) => each.stop?.(this) ?? []),
    ]);
  }

  async continue(): Promise<void> {
    await this.#catchUp();
    if (!holdsOutbox(this.state.facts.outcome)) return;
    this.outbox.addContinue();
    await this.#release();
  }

  async recover(remedy: keyof typeof CAUSE_OF_REMEDY): Promise<void> {
    await this.whileAtRest(async () => {
      const { problem } = this.state.facts;
      if (problem?.cause !== CAUSE_OF_REMEDY[remedy]) {
        throw new Error('The agent no longer has that problem.');
      }
      if (remedy === 'fork') await this.useThread(await this.fork(this.state.facts, {}));
      else if (remedy === 'new-thread') await this.useThread(NO_THREAD);
      else for (const feature of this.#services.features) await feature.recoverWorkspace?.(this);
    });
    await this.continue();
  }

  /** Runs work that must not overlap a turn or other such work. Refuses during a turn. */
  whileAtRest<T>(work: () => Promise<T>): Promise<T> {
    const release = this.#loop.hold();
    return this.#oneAtATime(async () => {
      await this.#loop.settle();
      const { status } = this.state.view;
      if (isBusy(status) && status !== 'queued') {
        throw new Error(AT_WORK);
      }
      return work();
    }).finally(release);
  }

  /** Copies a thread up to `at`, for this agent's workspace. Call it `whileAtRest`. */
  async fork({ threadId }: ThreadRef, at: ForkPoint): Promise<ThreadRef> {
    const { slot } = this.#loop;
    try {
      const settings = threadSettingsOf(this.state.facts, this.#services);
      const source = { threadId, hasHistory: true, forkAt: at };
      const session = await slot.open(source, settings, new AbortController().signal);
      return { threadId: session.threadId, hasHistory: true };
    } catch (error) {
      throw new Error(problemOf(error).message, { cause: error });
    } finally {
      await slot.close();
    }
  }

  /** Moves the agent to another thread, ending the old one's commands. Call it `whileAtRest`. */
  async useThread({ threadId, hasHistory }: ThreadRef): Promise<void> {
    await this.#loop.slot.close();
    await this.state.save({ threadId, hasHistory, isCutOff: false });
    this.conversation.restart();
  }

  async close(): Promise<void> {
    await this.stop();
    await Promise.all(this.#services.features.flatMap((each) => each.release?.(this) ?? []));
    await this.state.save({ closed: true });
  }

  async reopen(): Promise<void> {
    this.#refuseIfRemoved();
    await this.state.save({ closed: false });
  }

  async quit(): Promise<void> {
    this.#loop.hold();
    // One that is only queued stays so, and starts with the next host.
    if (this.state.view.status === 'queued') await this.#loop.slot.close();
    else await this.#loop.halt({ outcome: 'interrupted', problem: WEFT_QUIT });
    await this.#oneAtATime(() => {});
  }

  /** Learns from history whether a prompt that was cut off in delivery needs sending again. */
  async #catchUp() {
    await this.#loop.settle();
    const { phase, outbox } = this.state.facts;
    if (phase === 'resting' && outbox.some(({ attempted }) => attempted)) {
      await this.conversation.page();
    }
    this.#refuseIfRemoved();
  }

  /** Lets the outbox flow. An agent that is given work is never out of sight. */
  #release() {
    if (this.state.facts.phase === 'resting') this.outbox.forgetAttempts();
    const saved = this.state.save({ outcome: null, problem: null, closed: false, unread: false });
    this.#loop.advance();
    return saved;
  }

  /** The sender of a refused prompt will send it again, so no turn and no file may keep it. */
  async #takeBack(promptId: string, cause: unknown) {
    const isOnItsWay = this.outbox.prompts.some(
      ({ id, attempted }) => id === promptId && attempted,
    );
    this.outbox.drop(promptId);
    if (isOnItsWay) await this.#loop.halt({ outcome: 'failed', problem: problemOf(cause) });
    // Another write may have taken it to the disk in the meantime.
    await this.state.save().catch(() => {});
  }

  #refuseIfRemoved() {
    if (this.state.facts.removed) throw new Error(REMOVED);
  }
}
