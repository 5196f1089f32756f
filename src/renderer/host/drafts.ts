import { createStore } from 'zustand';
import { MAX_DRAFT_LENGTH } from '../../shared/limits.js';

type Save = (draft: { key: string; text: string }) => Promise<unknown>;

type OnUnsaved = (unsaved: [key: string, text: string][]) => void;

/** What was typed in this window. It hides the host's copy, whose echo is always older. */
export class Drafts {
  readonly typed = createStore<Record<string, string>>(() => ({}));
  readonly #unsaved = new Map<string, string>();
  readonly #save: Save;
  readonly #onUnsaved: OnUnsaved | undefined;
  readonly #submitting = new Set<string>();
  #hostCopy: Record<string, string> | undefined;
  #isSaving = false;

  constructor(save: Save, onUnsaved?: OnUnsaved) {
    this.#onUnsaved = onUnsaved;
    this.#save = save;
  }

  type(key: string, text: string): void {
    this.typed.setState({ [key]: text });
    this.#unsaved.set(key, text.slice(0, MAX_DRAFT_LENGTH));
    void this.flush();
    this.#onUnsaved?.([...this.#unsaved]);
  }

  /** Empties the box at once, but the host's copy only after delivery. A refusal puts it back. */
  async submit(key: string, text: string, deliver: () => Promise<unknown>): Promise<void> {
    const typedSince = () => this.typed.getState()[key] ?? '';
    this.#submitting.add(key);
    this.typed.setState({ [key]: '' });
    try {
      await deliver();
      this.type(key, typedSince());
    } catch (error) {
      this.type(key, [text, typedSince()].filter(Boolean).join('\n'));
      throw error;
    } finally {
      this.#submitting.delete(key);
    }
  }

  /** Saves one draft at a time, so fast typing skips ahead to the latest text. */
  async flush(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    for (const [key, text] of this.#unsaved) {
      try {
        await this.#save({ key, text });
      } catch {
        // It stays unsaved until the next key press or reconnection, and holds up no other.
        continue;
      }
      const latest = this.#unsaved.get(key) ?? text;
      this.#unsaved.delete(key);
      // Added anew, the entry comes round again in this loop.
      if (latest !== text) this.#unsaved.set(key, latest);
    }
    this.#isSaving = false;
    this.#yield();
    this.#onUnsaved?.([...this.#unsaved]);
  }

  /** Shows the host's copy wherever it has caught up, so that edits made elsewhere appear. */
  yieldTo(hostCopy: Record<string, string>): void {
    if (hostCopy === this.#hostCopy) return;
    this.#hostCopy = hostCopy;
    this.#yield();
  }

  #yield() {
    const hostCopy = this.#hostCopy;
    if (!hostCopy) return;
    const ahead = Object.entries(this.typed.getState()).filter(
      ([key, text]) =>
        this.#unsaved.has(key) || this.#submitting.has(key) || text !== (hostCopy[key] ?? ''),
    );
    this.typed.setState(Object.fromEntries(ahead), true);
  }
}
