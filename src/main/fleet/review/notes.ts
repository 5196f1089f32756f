import pLimit from 'p-limit';
import { z } from 'zod';
import { lineComment } from '../../../shared/api/review.js';
import { promptFault } from '../../../shared/limits.js';
import { type LineComment, MAX_COMMENTS } from '../../../shared/review.js';
import type { StateFile, Store } from '../../store/store.js';
import type { ManagedAgent } from '../agent.js';

/** The oldest marks give way, and by then are for versions long gone. */
const MAX_VIEWED = 10_000;

const notesSchema = z.object({ comments: z.array(lineComment), viewed: z.array(z.string()) });
type Stored = z.infer<typeof notesSchema>;

function describe({ path, side, line, lastLine, quote, text }: LineComment) {
  const lines = line === lastLine ? line : `${line}-${lastLine}`;
  const place = `${path}:${lines}${side === 'old' ? ' (as it was before your change)' : ''}`;
  return `${place}\n${quote.replaceAll(/^/gm, '> ')}\n\n${text.trim()}`;
}

const byPlace = (a: LineComment, b: LineComment) => a.path.localeCompare(b.path) || a.line - b.line;

/** The comments and viewed marks on one agent's diff. */
export class Notes {
  readonly #agent: ManagedAgent;
  readonly #file: StateFile<Stored>;
  readonly #oneAtATime = pLimit(1);
  #notes: Stored | undefined;

  constructor(agent: ManagedAgent, store: Store) {
    this.#agent = agent;
    this.#file = store.file(`review/${agent.id}`, notesSchema);
  }

  read(): Promise<Stored> {
    return this.#oneAtATime(() => this.#load());
  }

  /** One with no text is deleted. */
  saveComment(comment: LineComment): Promise<void> {
    return this.#change(({ comments }) => {
      const others = comments.filter(({ id }) => id !== comment.id);
      if (comment.text.trim() === '') return { comments: others };
      if (others.length < MAX_COMMENTS) return { comments: [...others, comment] };
      throw new Error(`An agent holds ${MAX_COMMENTS} comments. Send them before adding more.`);
    });
  }

  markViewed(version: string, isViewed: boolean): Promise<void> {
    return this.#change(({ viewed }) => {
      const others = viewed.filter((each) => each !== version);
      return { viewed: isViewed ? [...others, version].slice(-MAX_VIEWED) : others };
    });
  }

  /** The comments go only once the agent's outbox holds them. */
  sendComments(): Promise<void> {
    return this.#change(async ({ comments }) => {
      if (comments.length === 0) throw new Error('There are no comments to send.');
      const lead = 'Please address these comments on your changes.';
      const text = [lead, ...comments.toSorted(byPlace).map(describe)].join('\n\n');
      const fault = promptFault(text);
      if (fault) throw new Error(fault);
      await this.#agent.send(text);
      return { comments: [] };
    });
  }

  async #load() {
    return (this.#notes ??= (await this.#file.read()) ?? { comments: [], viewed: [] });
  }

  /** The next change does not wait for the disk, so fast typing shares its writes. */
  async #change(change: (notes: Stored) => Partial<Stored> | Promise<Partial<Stored>>) {
    const { written } = await this.#oneAtATime(async () => {
      const notes = await this.#load();
      this.#notes = { ...notes, ...(await change(notes)) };
      return { written: this.#file.write(this.#notes) };
    });
    await written;
  }
}
