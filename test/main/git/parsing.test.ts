import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openCheckout } from '../../../src/main/git/checkout.js';
import { listChanges, readHunks } from '../../../src/main/git/diff.js';
import { Git } from '../../../src/main/git/git.js';
import { compareTrees, nameOf } from '../../../src/main/git/trees.js';
import { makeRepository } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

/** Whatever git quotes, or uses itself to set fields and files apart. */
const NAME_PARTS = [':', '\t', '\n', ' ', '"', '\\', '*', 'é', '書', 'R100', '-', 'diff --git '];
const LINES = [
  'plain',
  '@@ -1 +1 @@',
  'diff --git a/x b/x',
  '--- a/x',
  '\\ No newline',
  'cr\r',
  '',
];

const name = fc.string({ unit: fc.constantFrom(...NAME_PARTS), minLength: 1, maxLength: 3 });
const files = fc.uniqueArray(
  fc.record({
    name,
    fate: fc.constantFrom('add', 'delete', 'update', 'move'),
    lines: fc.array(fc.constantFrom(...LINES), { maxLength: 3 }),
  }),
  { selector: (file) => file.name, minLength: 1, maxLength: 12, size: 'max' },
);

/** Both sides of a file. Its own number on each line keeps git from pairing it with another. */
function sidesOf({ name: path, fate, lines }, at: number) {
  const own = (side: string) => [1, 2, 3, 4].map((n) => `${side}${at}${n}`.repeat(20));
  const [old, added] = [own('old'), [...own('new'), ...lines]];
  if (fate === 'add') return { path, to: added, added, removed: [] };
  if (fate === 'delete') return { path, from: old, added: [], removed: old };
  if (fate === 'update') return { path, from: old, to: [...old, ...added], added, removed: [] };
  return { path: `moved/${path}`, movedFrom: path, from: old, to: old, added: [], removed: [] };
}

const linesWith = (sign: string, hunks: string) =>
  hunks.split('\n').flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));

const quoted = (path: string) =>
  `"${[...Buffer.from(path)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')}"`;

function commitOf(side: 'from' | 'to', all: any[]) {
  const entries = all
    .filter((file) => file[side])
    .map((file) => {
      const path = quoted((side === 'from' && file.movedFrom) || file.path);
      return `M 644 inline ${path}\ndata <<END\n${file[side].join('\n')}\nEND\n`;
    });
  return `commit refs/heads/${side}\ncommitter T <t> 1 +0000\ndata 0\n${entries.join('')}\n`;
}

test('names, counts and hunks come back from git as they went in', async () => {
  const scratch = scratchFolder();
  const root = makeRepository(join(scratch, 'project'));
  const git = new Git(Promise.resolve(process.env));
  const checkout = await openCheckout(git, { root, folder: root, privateFolder: scratch });

  const property = fc.asyncProperty(files, async (generated) => {
    const all = generated.map(sidesOf);
    const stdin = commitOf('from', all) + commitOf('to', all);
    await git.text(root, ['fast-import', '--force', '--quiet'], { stdin });
    const [from = '', to = ''] = (await git.text(root, ['rev-parse', 'from', 'to'])).split('\n');

    const listed = await listChanges(checkout, { from, to });
    const hunks = await readHunks(checkout, { from, to }, listed);
    expect(listed).toHaveLength(all.length);
    for (const { path, movedFrom = null, added, removed } of all) {
      const at = listed.findIndex((file) => file.path === path);
      expect(listed[at]).toMatchObject({ movedFrom, added: added.length, removed: removed.length });
      expect([linesWith('+', hunks[at]!), linesWith('-', hunks[at]!)]).toEqual([added, removed]);
    }
    const changed = (await compareTrees(checkout.exact, from, to)).map(({ path }) => nameOf(path));
    expect(new Set(changed)).toEqual(new Set(all.flatMap((f) => [f.path, f.movedFrom ?? f.path])));
  });
  await fc.assert(property, { numRuns: 40 });
});
