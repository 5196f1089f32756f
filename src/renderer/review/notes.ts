import { createContext, use } from 'react';
import { createStore, useStore } from 'zustand';
import type { Api } from '../../shared/contract.js';
import { messageOf } from '../../shared/errors.js';
import type { LineComment, ReviewNotes } from '../../shared/review.js';
import type { Host } from '../host/hosts.js';

interface State extends ReviewNotes {
  /** The comment that has the keyboard, or is about to take it. */
  editingId: string | null;
  error: string | null;
}

/** One agent's comments and marks in this window. Every key press goes to the host at once. */
export class Notes {
  readonly store = createStore<State>(() => ({
    comments: [],
    viewed: [],
    discarded: [],
    editingId: null,
    error: null,
  }));
  readonly #api: Api['review'];
  readonly #id: string;
  readonly #unsaved = new Map<string, LineComment>();
  #edits = 0;

  constructor(api: Api, agentId: string) {
    this.#api = api.review;
    this.#id = agentId;
  }

  load(): Promise<void> {
    return this.#report(this.#load(), { clears: false });
  }

  write(comment: LineComment): void {
    this.#edits++;
    this.store.setState(({ comments }) => ({
      comments: comments.some(({ id }) => id === comment.id)
        ? comments.map((each) => (each.id === comment.id ? comment : each))
        : [...comments, comment],
      editingId: comment.id,
    }));
    void this.#report(this.#save(comment));
  }

  remove(comment: LineComment): void {
    this.write({ ...comment, text: '' });
    this.store.setState(({ comments }) => ({
      comments: comments.filter(({ id }) => id !== comment.id),
      editingId: null,
    }));
  }

  markViewed(version: string, isViewed: boolean): void {
    this.#edits++;
    const others = this.store.getState().viewed.filter((each) => each !== version);
    this.store.setState({ viewed: isViewed ? [...others, version] : others });
    void this.#report(this.#api.markViewed({ id: this.#id, version, isViewed }));
  }

  send(): Promise<void> {
    return this.#request(() => this.#api.sendComments({ id: this.#id }));
  }

  discard({ path, movedFrom }: { path: string; movedFrom: string | null }): Promise<void> {
    return this.#request(() => this.#api.discard({ id: this.#id, path, movedFrom }));
  }

  undoDiscard(): Promise<void> {
    return this.#request(() => this.#api.undoDiscard({ id: this.#id }));
  }

  async #request(request: () => Promise<unknown>) {
    await this.#report(this.#flush().then(request));
    await this.load();
  }

  async #load(): Promise<void> {
    await this.#flush();
    const edits = this.#edits;
    const notes = await this.#api.notes({ id: this.#id });
    if (edits !== this.#edits) return this.#load();
    // The host keeps no comment until it has text.
    this.store.setState(({ comments }) => ({
      ...notes,
      comments: [...notes.comments, ...comments.filter(({ text }) => text.trim() === '')],
    }));
  }

  async #save(comment: LineComment) {
    this.#unsaved.set(comment.id, comment);
    await this.#api.saveComment({ id: this.#id, comment });
    if (this.#unsaved.get(comment.id) === comment) this.#unsaved.delete(comment.id);
  }

  #flush() {
    return Promise.all([...this.#unsaved.values()].map((comment) => this.#save(comment)));
  }

  async #report(request: Promise<unknown>, { clears } = { clears: true }) {
    try {
      await request;
      if (clears) this.store.setState({ error: null });
    } catch (error) {
      this.store.setState({ error: messageOf(error) });
    }
  }
}

const byAgent = new Map<string, Notes>();

/** They outlive the pane, and with them any comment that the host has yet to store. */
export function notesOf(host: Host, agentId: string): Notes {
  const key = `${host.id}/${agentId}`;
  const notes = byAgent.get(key) ?? new Notes(host.api, agentId);
  byAgent.set(key, notes);
  return notes;
}

export const NotesContext = createContext<Notes | null>(null);

export function useNotes(): Notes {
  const notes = use(NotesContext);
  if (!notes) throw new Error('This component needs a NotesContext above it.');
  return notes;
}

export const useNoted = <Selection>(select: (state: State) => Selection): Selection =>
  useStore(useNotes().store, select);
