import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Git } from '../../../src/main/git/git.js';
import { mergeTrees, tryMerges } from '../../../src/main/git/merge-tree.js';
import { commitFiles, makeRepository, git as userGit } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const git = new Git(Promise.resolve(process.env));
const NAME = '書類/é "b".md';
const text = (first: string, last: string) => `${first}\n2\n3\n4\n5\n${last}\n`;

/** The commits follow one another, so only the given base can make them conflict. */
function history(files = {}) {
  const root = makeRepository(join(scratchFolder(), 'a: b'), { [NAME]: text('1', '6'), ...files });
  const base = userGit(root, 'rev-parse', 'HEAD');
  const [top, bottom, rival] = [text('top', '6'), text('1', 'bottom'), text('rival', '6')].map(
    (content) => commitFiles(root, { [NAME]: content }),
  );
  return { root, base, top, bottom, rival };
}

test('merges from the given base, and marks what conflicts', async () => {
  const { root, base, top, bottom, rival } = history();
  const clean = await mergeTrees(git, root, { base, ours: top, theirs: bottom });
  expect(clean).toMatchObject({ isClean: true, conflicts: [] });
  expect(userGit(root, 'show', `${clean.tree}:${NAME}`)).toBe(text('top', 'bottom').trim());

  const clash = await mergeTrees(git, root, { base, ours: top, theirs: rival });
  expect(clash).toMatchObject({ isClean: false, conflicts: [NAME] });
  expect(userGit(root, 'show', `${clash.tree}:${NAME}`)).toContain(
    '<<<<<<< ours\ntop\n=======\nrival\n>>>>>>> theirs\n',
  );
});

test('tries many merges at once and leaves nothing behind', async () => {
  const { root, base, top, bottom, rival } = history();
  const traces = () => [userGit(root, 'count-objects'), readdirSync(join(root, '.git'))];
  const before = traces();
  const sides = [rival, bottom, rival, top].map((theirs) => ({ base, ours: top, theirs }));
  const merges = await tryMerges(git, root, sides);
  expect(merges.map(({ conflicts }) => conflicts)).toEqual([[NAME], [], [NAME], []]);
  expect(traces()).toEqual(before);
});

test('runs no merge driver or filter', async () => {
  const { root, base, top, rival } = history({ '.gitattributes': '* merge=own filter=own\n' });
  userGit(root, 'config', 'merge.own.driver', 'touch ran');
  userGit(root, 'config', 'filter.own.smudge', 'touch ran; cat');
  userGit(root, 'config', 'merge.renormalize', 'true');
  const { conflicts } = await mergeTrees(git, root, { base, ours: top, theirs: rival });
  expect(conflicts).toEqual([NAME]);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test("follows the project's union merges", async () => {
  const { root, base, top, rival } = history({ '.gitattributes': '*.md merge=union\n' });
  expect((await mergeTrees(git, root, { base, ours: top, theirs: rival })).isClean).toBe(true);
});
