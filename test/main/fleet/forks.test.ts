import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { run, type Script, say } from '../../../src/main/demo/script.js';
import { testFleet } from '../../support/fleet.js';
import { git } from '../../support/repository.js';

const shell: Script = async function* ({ prompt }) {
  yield say(yield run(prompt));
};

test('a fork can be rewound to a turn that it took over, even once the original is removed', async () => {
  const t = await testFleet(shell);
  const id = await t.finish('echo 1 > count');
  await t.say(id, 'echo 2 > count');
  const fork = await t.api.history.fork({ source: { agentId: id } });
  await t.api.removal.remove({ id });
  git(t.project.path, 'gc', '--prune=now');

  await t.api.review.rewind({ id: fork.id, turn: 2 });
  expect(readFileSync(join(t.agent(fork.id).cwd, 'count'), 'utf8')).toBe('1\n');
  expect(await t.texts(fork.id, 'user')).toEqual(['echo 1 > count']);
});

test('a fork that fails leaves no worktree, branch or thread', async () => {
  const t = await testFleet(shell);
  const id = await t.finish('echo 1 > count');
  const refs = () => [git(t.project.path, 'branch'), git(t.project.path, 'worktree', 'list')];
  const before = refs();
  vi.spyOn(t.fleet.review, 'restore').mockRejectedValueOnce(new Error('The disk is full.'));

  await expect(t.api.history.fork({ source: { agentId: id } })).rejects.toThrow('disk is full');
  expect(refs()).toEqual(before);
  const others = Object.values(t.fleet.summary.state.agents).filter((agent) => agent.id !== id);
  expect(others.filter(({ cwd, threadId }) => existsSync(cwd) || threadId)).toEqual([]);
});
