import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentOf } from '../model.js';
import type { Invariant } from '../rig.js';

const blobOf = (text: string) =>
  createHash('sha1').update(`blob ${text.length}\0${text}`).digest('hex');

/**
 * Every file that an agent or the user wrote is on disk or in a checkpoint. A checkpoint is enough
 * only after a rewind, or while the worktree is away.
 */
export const files: Invariant = async ({ client, git, ledger, world }) => {
  const kept = new Set(
    (await git('rev-list', '--objects', '--no-object-names', '--all')).split('\n'),
  );
  const agents = new Map(client.agents.map((agent) => [agent.title, agent]));
  return [...ledger.files].flatMap(([name, { owner, isRewound }]) => {
    const agent = agents.get(owner);
    if (owner && !agent) return `${name}: its agent ${owner} is gone.`;
    const folder = agent?.cwd ?? world.repository;
    const path = join(folder, name);
    if (existsSync(path) && readFileSync(path, 'utf8') === contentOf(name)) return [];
    if (!kept.has(blobOf(contentOf(name)))) return `${name}: lost from ${folder}.`;
    const isExcused = isRewound || agent?.removed || !existsSync(folder);
    return isExcused ? [] : `${name}: gone from ${folder} unasked.`;
  });
};
