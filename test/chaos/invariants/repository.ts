import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../src/shared/errors.js';
import type { Invariant } from '../rig.js';

/** Git finds nothing missing, and nothing stands in the way of the user's next command. */
export const repository: Invariant = async ({ git, ledger, world }) => {
  const [damage, status] = await Promise.all([
    git('fsck', '--connectivity-only', '--no-dangling').catch(messageOf),
    git('status', '--porcelain', '--untracked-files=all'),
  ]);
  const isUsersOwn = (line: string) =>
    line.startsWith('?? ') && ledger.files.get(line.slice(3))?.owner === '';
  const changes = status.split('\n').filter((line) => line && !isUsersOwn(line));
  const locks = readdirSync(join(world.repository, '.git')).filter((name) =>
    name.endsWith('.lock'),
  );
  return [
    ...(damage ? [`git fsck: ${damage}`] : []),
    ...changes.map((line) => `${line}: a change in the main checkout.`),
    ...locks.map((name) => `.git/${name}: left over.`),
  ];
};
