import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

interface Thread {
  size: number;
  /** A fork holds its source's records before `end` by reference. */
  source?: { id: string; end: number };
  prompts: { text: string; ordinal: number }[];
  isInTurn: boolean;
}

const OF_INTEREST = /"(session_meta|UserMessage|task_started|task_complete|turn_aborted)"/;

function parse(line: string) {
  try {
    return [JSON.parse(line)];
  } catch {
    // Still being written, or cut short by a kill.
    return [];
  }
}

function readThread(path: string, size: number) {
  const thread: Thread = { size, prompts: [], isInTurn: false };
  const lines = readFileSync(path, 'utf8').split('\n');
  for (const { ordinal, payload } of lines.filter((l) => OF_INTEREST.test(l)).flatMap(parse)) {
    const { type, item, history_base: base } = payload;
    if (base) thread.source = { id: base.thread_id, end: base.end_ordinal_exclusive };
    if (item?.type === 'UserMessage') thread.prompts.push({ text: item.content[0].text, ordinal });
    if (/^(task|turn)_/.test(type)) thread.isInTurn = type === 'task_started';
  }
  return thread;
}

/** Codex's history, read from its own files so that Weft is not asked to vouch for itself. */
export class Rollouts {
  readonly #folder: string;
  readonly #threads = new Map<string, Thread>();

  constructor(codexHome: string) {
    this.#folder = join(codexHome, 'sessions');
  }

  refresh() {
    if (!existsSync(this.#folder)) return;
    for (const name of readdirSync(this.#folder, { recursive: true, encoding: 'utf8' })) {
      const id = /(.{36})\.jsonl$/.exec(name)?.[1];
      if (!id) continue;
      const path = join(this.#folder, name);
      const { size } = statSync(path);
      if (this.#threads.get(id)?.size !== size) this.#threads.set(id, readThread(path, size));
    }
  }

  /** How often Codex has stored each prompt, over all threads. */
  counts() {
    const counts = new Map<string, number>();
    for (const { prompts } of this.#threads.values()) {
      for (const { text } of prompts) counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    return counts;
  }

  promptsOf(threadId: string | null, end = Infinity): string[] {
    const { source, prompts = [] } = this.#threads.get(threadId!) ?? {};
    return [
      ...(source ? this.promptsOf(source.id, Math.min(source.end, end)) : []),
      ...prompts.filter(({ ordinal }) => ordinal < end).map(({ text }) => text),
    ];
  }

  isInTurn(threadId: string | null) {
    return this.#threads.get(threadId!)?.isInTurn ?? false;
  }
}
