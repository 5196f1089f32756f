import { expect, onTestFinished, test, vi } from 'vitest';
import { addFile, say } from '../../src/main/demo/script.js';
import { Git } from '../../src/main/git/git.js';
import { testFleet } from '../support/fleet.js';

const filesNamed = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/${at}.txt`, `${at}\n`]));

test.each([1, 300])('turns start few git processes in a repository of %i files', async (count) => {
  const git = vi.spyOn(Git.prototype, 'bytes');
  onTestFinished(() => git.mockRestore());
  const weft = await testFleet(
    async function* ({ prompt }) {
      if (prompt === 'Edit') yield addFile('new.txt', 'New.');
      yield say('Done.');
    },
    { files: filesNamed(count) },
  );
  async function commandsOf(turn: () => Promise<string>) {
    git.mockClear();
    const id = await turn();
    // The checkpoint at a turn's end comes after the turn is shown as done.
    await weft.fleet.review.trackerOf(id).inOrder(() => {});
    return git.mock.calls.map(([, args]) => args.find((arg) => /^[a-z][a-z-]*$/.test(arg)));
  }
  let id!: string;
  const followUp = (text: string) => commandsOf(() => weft.say(id, text).then(() => id));

  const first = await commandsOf(async () => (id = await weft.finish('Talk')));
  const talk = await followUp('Talk');
  const edit = await followUp('Edit');
  expect(first).toContain('worktree');
  expect(first.length, first.join()).toBeLessThanOrEqual(20);
  expect(talk.length, talk.join()).toBeLessThanOrEqual(6);
  expect(edit.length, edit.join()).toBeLessThanOrEqual(22);
});
