import { randomUUID } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const TURN_EVENTS = ['task_started', 'item_completed', 'task_complete'];
const OWN_ID = /"(id|turn_id|root_turn_id|client_id)":"([^"]+)"/g;

/**
 * Lengthens the one stored thread of a Codex home, which has one turn and no writer, to `count`
 * turns, with `#1` numbered on in each copy. Playing thousands of turns would take minutes.
 * Codex takes the copies into its history when the thread next gets a turn.
 */
export function repeatTurn(codexHome: string, count: number) {
  const sessions = join(codexHome, 'sessions');
  const names = readdirSync(sessions, { recursive: true, encoding: 'utf8' });
  const path = join(
    sessions,
    names.find((name) => name.endsWith('.jsonl'))!,
  );
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  const turn = lines.filter((line) => TURN_EVENTS.includes(JSON.parse(line).payload.type));
  let ordinal = lines.length;
  for (let number = 2; number <= count; number++) {
    const ids: Record<string, string> = {};
    const copies = turn.map((line) =>
      line
        .replace(/"ordinal":\d+/, `"ordinal":${ordinal++}`)
        .replace(OWN_ID, (_, key, id) => `"${key}":"${(ids[id] ??= randomUUID())}"`)
        .replaceAll('#1', `#${number}`),
    );
    appendFileSync(path, `${copies.join('\n')}\n`);
  }
}
