import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { Api } from '../../src/shared/contract.js';
import type { World } from '../e2e/support/app.js';
import { writeFiles } from '../support/repository.js';
import { BROKEN } from './model.js';

/** Where the check itself notes each set of files that it has passed. */
export const passesOf = ({ folder }: World) => join(folder, 'passes', 'log');

export const fingerprintOf = (paths: string[]) =>
  createHash('sha1')
    .update(paths.toSorted().join('\n') + '\n'.repeat(Math.min(paths.length, 1)))
    .digest('hex');

export async function setUpCheck(api: Api, id: string, world: World) {
  const passes = passesOf(world);
  const list = 'find work -type f | LC_ALL=C sort';
  const check = `! (${list} | grep ${BROKEN}) && ${list} | sha1sum >> '${passes}'`;
  writeFiles(dirname(passes), { log: '' });
  await api.projects.confirm({ id, commands: { check, copy: [] } });
  await api.projects.configure({ id, writableFolders: [dirname(passes)], checkWhen: 'landing' });
}
