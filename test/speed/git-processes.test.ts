import { expect, onTestFinished, test, vi } from 'vitest';
import { addFile, say } from '../../src/main/demo/script.js';
import { Git } from '../../src/main/git/git.js';
import { type Fleet, reduceFleet } from '../../src/shared/fleet.js';
import { landingFleet, lines } from '../main/landing/queue/support.js';
import { follow, testFleet } from '../support/fleet.js';
import { git } from '../support/repository.js';

const filesNamed = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/${at}.txt`, `${at}\n`]));

/** Gives a function that names the commands since it was last called. */
function watchGit() {
  const spy = vi.spyOn(Git.prototype, 'bytes');
  onTestFinished(() => spy.mockRestore());
  return () => {
    const commands = spy.mock.calls.map(([, args]) =>
      args.find((arg) => /^[a-z][a-z-]*$/.test(arg)),
    );
    spy.mockClear();
    return commands;
  };
}

test.each([1, 300])('turns start few git processes in a repository of %i files', async (count) => {
  const takeCommands = watchGit();
  const weft = await testFleet(
    async function* ({ prompt }) {
      if (prompt === 'Edit') yield addFile('new.txt', 'New.');
      yield say('Done.');
    },
    { files: filesNamed(count) },
  );
  async function commandsOf(turn: () => Promise<string>) {
    takeCommands();
    const id = await turn();
    // The checkpoint at a turn's end comes after the turn is shown as done.
    await weft.fleet.review.trackerOf(id).inOrder(() => {});
    return takeCommands();
  }
  let id!: string;
  const followUp = (text: string) => commandsOf(() => weft.say(id, text).then(() => id));

  const first = await commandsOf(async () => (id = await weft.finish('Talk')));
  const talk = await followUp('Talk');
  const edit = await followUp('Edit');
  expect(first).toContain('worktree');
  expect(first.length, first.join()).toBeLessThanOrEqual(12);
  expect(talk.length, talk.join()).toBeLessThanOrEqual(4);
  expect(edit.length, edit.join()).toBeLessThanOrEqual(16);
});

test('reading the fleet starts no git, and only a refresh finds a new branch', async () => {
  const weft = await testFleet();
  git(weft.project.path, 'switch', '--quiet', '--create', 'other');
  const takeCommands = watchGit();
  const fleet = await follow<Fleet>(
    (options) => weft.api.fleet.watch(undefined, options),
    reduceFleet,
  );
  await weft.fleet.account.check();
  expect(takeCommands()).toEqual([]);
  await weft.api.projects.refresh();
  await expect.poll(() => fleet.current.projects[0].branch).toBe('other');
});

test('a landing starts few git processes', async () => {
  const weft = await landingFleet();
  let id = await weft.worker('Edit', { 'a.txt': lines({ 0: 'first' }) });
  // The first landing makes the landing worktree. Closed, its agent has no Undo to look after.
  await weft.land(id);
  await weft.api.agents.close({ id });
  id = await weft.worker('Edit again', { 'a.txt': lines({ 0: 'second' }) });
  const { tree, message } = await weft.api.landings.preview({ id });
  // On a slow machine, the forecast that follows a landing would fall into its count.
  await weft.fleet.forecasts.close();
  const takeCommands = watchGit();
  await weft.api.landings.land({ id, tree, message });
  expect(await weft.settled(id)).toMatchObject({ status: 'landed', commit: weft.tip() });
  const commands = takeCommands();
  expect(commands.length, commands.join()).toBeLessThanOrEqual(19);
});
