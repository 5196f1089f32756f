import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LISTED_REMOVED_AGENTS } from '../../src/shared/limits.js';

/** With no host running, stores so many later removals that the next one archives the agent `id`. */
export function addLaterRemovals(home: string, id: string): string[] {
  const fileOf = (name: string) => join(home, 'state', 'agents', `${name}.json`);
  const stored = JSON.parse(readFileSync(fileOf(id), 'utf8'));
  return Array.from({ length: 2 * LISTED_REMOVED_AGENTS - 1 }, (_, at) => {
    const data = {
      ...stored.data,
      id: `${at}`.padStart(10, '0'),
      title: `Later ${at + 1}`,
      since: stored.data.since + at + 1,
      threadId: null,
    };
    writeFileSync(fileOf(data.id), JSON.stringify({ ...stored, data }));
    return fileOf(data.id);
  });
}
