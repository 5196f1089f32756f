import { setTimeout as sleep } from 'node:timers/promises';

const DELTA_LENGTH = 4;

/** Each `§` becomes a delta that is a mark: unique, and the same once rendered. */
const MARKDOWN = `## What changed §

The limiter now keys on the **account** § rather than on the address, so § a shared office network is § never locked out by one § person. See \`src/limiter.ts\` § for the sliding window, § and the tests beside it. §

- The sixth try gets § a \`429\` with a header. §
- Counts live in *memory* § and expire by themselves. §

\`\`\`ts
const take = limiter(5); // §
if (take(email) > 0) { // §
  return tooManyTries(); // §
}
\`\`\`

`;

const DELTAS = MARKDOWN.split(/(§)/).flatMap((piece) => {
  if (piece === '§') return [piece];
  const deltas = piece.match(/[^]{1,4}/g) ?? [];
  // Spaces fill the last one, after its text, where they change nothing.
  return deltas.map((delta) => delta.padEnd(DELTA_LENGTH));
});

export interface Load {
  agents: number;
  deltasPerSecond: number;
  seconds: number;
}

/** The text that a wall of agents writes, and when each mark in it was written. */
export class Stream {
  readonly load: Load;
  readonly writtenAt = new Map<string, number>();
  readonly #startedAt: Promise<number>;
  readonly #lastMarks: string[] = [];
  #start = (_now: number) => {};
  readonly #ends: Promise<void>[] = [];

  constructor(load: Load) {
    this.load = load;
    this.#startedAt = new Promise((resolve) => (this.#start = resolve));
  }

  /** How many agents have asked for their deltas. */
  get waiting(): number {
    return this.#ends.length;
  }

  /** One agent's deltas. They keep to a fixed timetable, however slowly they are read. */
  async *deltas(): AsyncGenerator<string> {
    const { agents, deltasPerSecond, seconds } = this.load;
    const agent = this.waiting;
    let end!: () => void;
    this.#ends.push(new Promise((resolve) => (end = resolve)));
    const startedAt = await this.#startedAt;
    try {
      for (let count = 0; count < deltasPerSecond * seconds; count++) {
        const dueAt = startedAt + ((count + agent / agents) * 1000) / deltasPerSecond;
        if (dueAt > performance.now()) await sleep(dueAt - performance.now());
        const delta = DELTAS[count % DELTAS.length]!;
        yield delta === '§' ? (this.#lastMarks[agent] = this.#newMark()) : delta;
      }
    } finally {
      end();
    }
  }

  /** Resolves when all is written, with the last mark of each agent. */
  async play(): Promise<string[]> {
    this.#start(performance.now());
    await Promise.all(this.#ends);
    return this.#lastMarks;
  }

  #newMark(): string {
    const mark = `§${this.writtenAt.size.toString(36).padStart(DELTA_LENGTH - 1, '0')}`;
    this.writtenAt.set(mark, Date.now());
    return mark;
  }
}
