import { randomUUID } from 'node:crypto';
import { holdsOutbox, type Prompt } from '../../shared/agent.js';
import type { Answer } from '../../shared/ask.js';
import { MAX_QUEUED_PROMPTS } from '../../shared/limits.js';
import { type AgentRecord, agentRecordSchema } from './agent-record.js';
import { AgentState } from './agent-state.js';
import { Conversation } from './conversation.js';
import { CutOffs } from './cut-offs.js';
import { readAgentHistory } from './history.js';
import { WEFT_QUIT } from './problems.js';
import type { Services } from './services.js';
import { TurnLoop } from './turn-loop.js';

const CONTINUE = 'Continue from where you left off.';

const newPrompt = (text: string): Prompt => ({ id: randomUUID(), text, attempted: false });

export const agentFile = ({ store }: Services, id: string) =>
  store.file(`agents/${id}`, agentRecordSchema);

/** What the user can do with one agent. */
export class ManagedAgent {
  readonly state: AgentState;
  readonly conversation: Conversation;
  readonly #services: Services;
  readonly #loop: TurnLoop;

  constructor(record: AgentRecord, services: Services) {
    const { pacer, pool, store, summary } = services;
    this.#services = services;
    this.state = new AgentState(record, agentFile(services, record.id), summary);
    this.conversation = new Conversation({
      pacer,
      cutOffs: new CutOffs(store, record.id),
      readHistory: (cursor) => readAgentHistory(this.state, pool, cursor),
      onFault: summary.notify,
    });
    this.#loop = new TurnLoop(this.state, this.conversation, services);
  }

  get isParked(): boolean {
    return !this.#loop.slot.session;
  }

  /** Takes up where an earlier host left off. Starts no turn that the user has not asked for. */
  wake(): void {
    if (this.state.facts.inTurn) {
      this.state.show({ inTurn: false, outcome: 'interrupted', problem: WEFT_QUIT });
    }
    this.#loop.advance();
  }

  async send(text: string): Promise<void> {
    await this.#catchUp();
    const { outbox } = this.state.facts;
    if (outbox.length >= MAX_QUEUED_PROMPTS) {
      throw new Error(`This agent already has ${MAX_QUEUED_PROMPTS} prompts queued.`);
    }
    const prompt = newPrompt(text);
    try {
      await this.#release([...outbox, prompt]);
    } catch (error) {
      // The sender keeps the text and will send it again.
      this.state.show({ outbox: this.#outboxWithout(prompt.id) });
      throw error;
    }
  }

  async unqueue(promptId: string): Promise<void> {
    const { outbox, phase } = this.state.facts;
    const prompt = outbox.find(({ id }) => id === promptId);
    if (!prompt || (prompt.attempted && phase !== 'resting')) {
      throw new Error('That prompt has already been sent.');
    }
    await this.state.save({ outbox: this.#outboxWithout(promptId) });
  }

  answer(askId: string, answer: Answer): void {
    const { session } = this.#loop.slot;
    if (!session) throw new Error('That request has expired.');
    session.answer(askId, answer);
  }

  stop(): Promise<void> {
    return this.#loop.halt({ outcome: 'stopped', problem: null });
  }

  async continue(): Promise<void> {
    await this.#catchUp();
    const { outcome, outbox, hasHistory } = this.state.facts;
    if (!holdsOutbox(outcome)) return;
    const wasCutOff = hasHistory && !outbox[0]?.attempted;
    await this.#release(wasCutOff ? [newPrompt(CONTINUE), ...outbox] : outbox);
  }

  async recover(remedy: 'fork' | 'new-thread' | 'restore-workspace'): Promise<void> {
    const { problem, projectId, workspace } = this.state.facts;
    const cause = {
      fork: 'open-elsewhere',
      'new-thread': 'history-gone',
      'restore-workspace': 'workspace-missing',
    }[remedy];
    if (problem?.cause !== cause) throw new Error('The agent no longer has that problem.');
    if (remedy === 'fork') this.state.show({ mustFork: true });
    if (remedy === 'new-thread') {
      this.state.show({ threadId: null, hasHistory: false });
      this.conversation.restart();
    }
    if (remedy === 'restore-workspace') {
      await this.#services.workspaces.restore(this.#services.projects.get(projectId), workspace);
    }
    await this.continue();
  }

  async close(): Promise<void> {
    await this.stop();
    await this.state.save({ closed: true });
  }

  quit(): Promise<void> {
    return this.#loop.halt({ outcome: 'interrupted', problem: WEFT_QUIT });
  }

  /** Learns from history whether a prompt that was cut off in delivery needs sending again. */
  async #catchUp() {
    await this.#loop.settle();
    const { phase, outbox } = this.state.facts;
    if (phase === 'resting' && outbox[0]?.attempted) await this.conversation.page();
  }

  /** An agent that is given work is never out of sight. */
  #release(outbox: Prompt[]) {
    const saved = this.state.save({ outbox, outcome: null, problem: null, closed: false });
    this.#loop.advance();
    return saved;
  }

  #outboxWithout(promptId: string) {
    return this.state.facts.outbox.filter(({ id }) => id !== promptId);
  }
}
