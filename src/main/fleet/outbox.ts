import { randomUUID } from 'node:crypto';
import type { Prompt } from '../../shared/agent.js';
import { MAX_QUEUED_PROMPTS } from '../../shared/limits.js';
import type { Item } from '../../shared/timeline.js';
import type { AgentState } from './agent-state.js';

const CONTINUE = 'Continue from where you left off.';

const newPrompt = (text: string, images?: string[]): Prompt => ({
  id: randomUUID(),
  text,
  attempted: false,
  ...(images?.length && { images }),
});

/** An agent's prompts that Codex has not stored yet. Only what returns a promise is saved. */
export class Outbox {
  readonly #state: AgentState;

  constructor(state: AgentState) {
    this.#state = state;
  }

  get prompts(): Prompt[] {
    return this.#state.facts.outbox;
  }

  add(text: string, images?: string[]): Prompt {
    if (this.prompts.length >= MAX_QUEUED_PROMPTS) {
      throw new Error(`This agent already has ${MAX_QUEUED_PROMPTS} prompts queued.`);
    }
    const prompt = newPrompt(text, images);
    this.#state.show({ outbox: [...this.prompts, prompt] });
    return prompt;
  }

  /** Has a turn that was cut off finished first. One whose prompt is still here just runs again. */
  addContinue(): void {
    const isArranged =
      this.prompts[0]?.attempted || this.prompts.some(({ text }) => text === CONTINUE);
    if (!this.#state.facts.isCutOff || isArranged) return;
    this.#state.show({ outbox: [newPrompt(CONTINUE), ...this.prompts] });
  }

  /** For a command whose turn came to nothing, of which Codex has stored no trace to continue. */
  putBack(prompt: Prompt): void {
    this.#state.show({ outbox: [prompt, ...this.#without(prompt.id)] });
  }

  /** Puts the prompt behind the others that are on their way, and ahead of all that wait. */
  markAttempted(promptId: string, attempted: boolean): void {
    const prompt = this.prompts.find(({ id }) => id === promptId);
    if (!prompt || prompt.attempted === attempted) return;
    const others = this.#without(promptId);
    const at = others.findLastIndex((other) => other.attempted) + 1;
    this.#state.show({ outbox: others.toSpliced(at, 0, { ...prompt, attempted }) });
  }

  /** For when history has shown that none of the attempts arrived. */
  forgetAttempts(): void {
    if (!this.prompts.some(({ attempted }) => attempted)) return;
    this.#state.show({ outbox: this.prompts.map((prompt) => ({ ...prompt, attempted: false })) });
  }

  drop(promptId: string): void {
    this.#state.show({ outbox: this.#without(promptId) });
  }

  /** A prompt leaves only when Codex shows that it has stored it. */
  noteStored(items: Item[]): void {
    const stored = new Set(
      items.flatMap((item) => (item.kind === 'user' && item.state === 'done' ? item.promptId : [])),
    );
    const outbox = this.prompts.filter(({ id }) => !stored.has(id));
    if (outbox.length === this.prompts.length) return;
    this.#state.saveSoon({ outbox, hasHistory: true, isCutOff: true });
  }

  async remove(promptId: string): Promise<void> {
    await this.#state.save({ outbox: this.#without(this.waiting(promptId).id) });
  }

  async edit(promptId: string, text: string): Promise<void> {
    const old = this.waiting(promptId);
    // Under its old id, the new text would be dropped if the old one turned up in history.
    const edited = old.attempted ? newPrompt(text, old.images) : { ...old, text };
    await this.#state.save({ outbox: this.prompts.with(this.prompts.indexOf(old), edited) });
  }

  async move(promptId: string, beforeId: string | null): Promise<void> {
    const moved = this.waiting(promptId);
    if (beforeId === promptId) return;
    const others = this.#without(promptId);
    const at = beforeId === null ? others.length : others.indexOf(this.waiting(beforeId));
    await this.#state.save({ outbox: others.toSpliced(at, 0, moved) });
  }

  /** Throws for a prompt that is on its way to Codex, or there already. */
  waiting(promptId: string): Prompt {
    const prompt = this.prompts.find(({ id }) => id === promptId);
    if (prompt && (!prompt.attempted || this.#state.facts.phase === 'resting')) return prompt;
    throw new Error('That prompt has already been sent.');
  }

  #without(promptId: string) {
    return this.prompts.filter(({ id }) => id !== promptId);
  }
}
