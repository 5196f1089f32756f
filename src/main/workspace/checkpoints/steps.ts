import { sep } from 'node:path';
import type { FileEdit, Item } from '../../../shared/timeline.js';

/** Codex reports a quick step only after it has run. */
const COMMAND_LEAD_MS = 250;
const EDIT_LEAD_MS = 5000;

export interface Step {
  agentId: string;
  /** What it did to each file that it names. Null for a command, which names none. */
  edits: Map<string, FileEdit> | null;
  start: number;
  end: number;
}

/** Whether the step may be what changed the file called `name` at `time`. */
export function explains({ edits, start, end }: Step, name: string, time: number): boolean {
  const lead = edits ? EDIT_LEAD_MS : COMMAND_LEAD_MS;
  return time >= start - lead && Math.floor(time) <= end && (edits?.has(name) ?? true);
}

function editsOf(item: Item, locate: (path: string) => string) {
  if (item.kind !== 'edit') return null;
  const nameOf = (path: string) => locate(path).split(sep).join('/');
  const named = item.files.flatMap(({ path, movedTo, ...rest }) => {
    const edit = { ...rest, path: nameOf(path), movedTo: movedTo && nameOf(movedTo) };
    return [edit.path, edit.movedTo ?? edit.path].map((name) => [name, edit] as const);
  });
  return new Map(named);
}

/** The commands and edits of the turns that overlap in one shared checkout. */
export class Steps {
  readonly #byId = new Map<string, Step>();
  readonly #atWork = new Set<string>();

  get all(): Step[] {
    return [...this.#byId.values()];
  }

  beginTurn(agentId: string): void {
    this.#atWork.add(agentId);
  }

  /** `locate` turns a path of the item's into one from the checkout's root. */
  note(agentId: string, item: Item, locate: (path: string) => string): void {
    const key = `${agentId}/${item.id}`;
    const now = Date.now();
    const onlyReads = item.kind === 'command' && item.purpose !== 'other';
    if (onlyReads || item.state === 'declined') return void this.#byId.delete(key);
    const duration = (item.kind === 'command' && item.durationMs) || 0;
    const start = Math.min(this.#byId.get(key)?.start ?? now, now - duration);
    this.#byId.set(key, {
      agentId,
      edits: editsOf(item, locate),
      start,
      end: item.state === 'running' ? Infinity : now,
    });
  }

  endTurn(agentId: string): void {
    this.#atWork.delete(agentId);
    if (this.#atWork.size === 0) this.#byId.clear();
    for (const step of this.#byId.values()) {
      if (step.agentId === agentId) step.end = Math.min(step.end, Date.now());
    }
  }
}
