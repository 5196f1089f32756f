import type { Item } from '../../../shared/timeline.js';

/** Codex reports a step a little after it happens, and file times are coarse. */
const COMMAND_SLACK_MS = 50;
const EDIT_SLACK_MS = 2000;

export interface Step {
  agentId: string;
  item: Item;
  start: number;
  end: number;
}

/** Whether the step may be what changed the file called `name` at `time`. */
export function explains({ item, start, end }: Step, name: string, time: number): boolean {
  const slack = item.kind === 'edit' ? EDIT_SLACK_MS : COMMAND_SLACK_MS;
  if (time < start - slack || time > end + slack) return false;
  return item.kind !== 'edit' || editsOf(item, name).length > 0;
}

export function editsOf(item: Item, name: string) {
  if (item.kind !== 'edit') return [];
  return item.files.filter(({ path, movedTo }) =>
    [path, movedTo].some((each) => each?.replaceAll('\\', '/') === name),
  );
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

  note(agentId: string, item: Item): void {
    const key = `${agentId}/${item.id}`;
    const now = Date.now();
    const onlyReads = item.kind === 'command' && item.purpose !== 'other';
    if (onlyReads || item.state === 'declined') return void this.#byId.delete(key);
    const duration = (item.kind === 'command' && item.durationMs) || 0;
    const start = Math.min(this.#byId.get(key)?.start ?? now, now - duration);
    this.#byId.set(key, { agentId, item, start, end: item.state === 'running' ? Infinity : now });
  }

  endTurn(agentId: string): void {
    this.#atWork.delete(agentId);
    if (this.#atWork.size === 0) this.#byId.clear();
    for (const step of this.#byId.values()) {
      if (step.agentId === agentId) step.end = Math.min(step.end, Date.now());
    }
  }
}
