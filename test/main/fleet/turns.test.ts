import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  addFile,
  callFunction,
  hangUp,
  refuse,
  run,
  runOutsideSandbox,
  say,
  think,
} from '../../../src/main/demo/script.js';
import { reduceFleet } from '../../../src/shared/fleet.js';
import { MAX_PROMPT_LENGTH } from '../../../src/shared/limits.js';
import { follow, gate, stall, testFleet } from '../../support/fleet.js';

test('an agent works in its own worktree, and a follower ends up where a newcomer starts', async () => {
  const followed = gate();
  const t = await testFleet(async function* () {
    await followed.opened;
    yield think('Planning');
    yield addFile('note.txt', 'hi');
    yield run('echo "$WEFT_AGENT_ID $WEFT_PROJECT_ROOT $PORT"');
    yield say('Done: 你😀é\u2028.');
  });
  const fleet = await follow((options) => t.api.fleet.watch(undefined, options), reduceFleet);
  const id = await t.start('Write a note.\nWith care.');
  const timeline = await t.watch(id);
  followed.open();
  await t.reaches(id, 'done');

  const agent = t.agent(id);
  expect(agent).toMatchObject({ title: 'Write a note', branch: 'weft/write-a-note', outbox: [] });
  expect(readFileSync(join(agent.cwd, 'note.txt'), 'utf8')).toBe('hi\n');
  expect(existsSync(join(t.project.path, 'note.txt'))).toBe(false);
  expect(timeline.current.turns[0].items).toMatchObject([
    { kind: 'user', text: 'Write a note.\nWith care.' },
    { kind: 'reasoning', text: 'Planning' },
    { kind: 'edit', files: [{ path: 'note.txt', added: 1 }] },
    { kind: 'command', text: `${id} ${t.project.path} 20000\n`, exitCode: 0 },
    { kind: 'message', text: 'Done: 你😀é\u2028.', state: 'done' },
  ]);
  await expect.poll(() => fleet.current).toEqual(t.fleet.summary.state);
  expect((await (await t.restart()).watch(id)).current).toEqual(timeline.current);
  expect(readFileSync(join(t.codexHome, 'config.toml'), 'utf8')).not.toContain('trust_level');
});

test('prompts sent during a turn wait their turn, with no client attached', async () => {
  const first = gate();
  const t = await testFleet(async function* ({ prompts, signal }) {
    yield say(prompts.length === 1 ? stall('Busy', signal, first.opened) : prompts.join(' '));
  });
  const id = await t.start('one');
  await expect.poll(() => t.agent(id).outbox).toEqual([]);
  for (const text of ['two', 'never', 'three']) await t.api.agents.send({ id, text });
  await t.api.agents.unqueue({ id, promptId: t.agent(id).outbox[1].id });
  first.open();
  await t.reaches(id, 'done');
  expect(await t.texts(id, 'message')).toEqual(['Busy', 'one two', 'one two three']);
});

test.each([
  ['allow', true],
  ['always', true],
  ['deny', false],
])('an approval answered with %s', async (choiceId, runs) => {
  const t = await testFleet(async function* () {
    yield runOutsideSandbox('touch ../outside', 'It needs more room.');
    yield say('Moving on.');
  });
  const id = await t.start('Go');
  await t.reaches(id, 'needs-you');
  const [ask] = t.agent(id).asks;
  expect(ask).toMatchObject({ command: 'touch ../outside', reason: 'It needs more room.' });
  const answer = { id, askId: ask.id, answer: { choiceId } };
  await t.api.agents.answer(answer);
  await expect(t.api.agents.answer(answer)).rejects.toThrow('already answered');
  await t.reaches(id, 'done');
  expect(existsSync(join(t.agent(id).cwd, '../outside'))).toBe(runs);
});

test('a read-only agent has to ask before it edits, also under a config that defaults to writing', async () => {
  const t = await testFleet(
    async function* ({ prompt }) {
      yield prompt === 'Look' ? say('Seen.') : addFile('new.txt', 'text');
    },
    {
      config:
        'sandbox_mode = "danger-full-access"\napproval_policy = "never"\napprovals_reviewer = "auto_review"',
    },
  );
  const id = await t.finish('Look', { access: 'read-only' });
  const again = await t.restart();
  await again.api.agents.send({ id, text: 'Write' });
  await again.reaches(id, 'needs-you');
  expect(again.agent(id).asks).toMatchObject([{ files: [{ path: 'new.txt', diff: '+text' }] }]);
  expect(existsSync(join(again.agent(id).cwd, 'new.txt'))).toBe(false);
});

test('a sub-agent’s approval shows on its parent, whose turn goes on when it finishes', async () => {
  const childDone = gate();
  const parentDone = gate();
  let parent;
  const t = await testFleet(async function* ({ threadId, signal }) {
    parent ??= threadId;
    if (threadId === parent) {
      const task = { task_name: 'helper', message: 'Help', fork_turns: 'none' };
      yield callFunction('spawn_agent', task, 'collaboration');
      yield say(stall('Waiting', signal, parentDone.opened));
    } else {
      yield runOutsideSandbox('true', 'The helper asks.');
      yield say('Helped.');
      childDone.open();
    }
  });
  const id = await t.start('Delegate');
  await t.reaches(id, 'needs-you');
  await t.api.agents.answer({ id, askId: t.agent(id).asks[0].id, answer: { choiceId: 'allow' } });
  await childDone.opened;
  expect(await t.texts(id, 'message')).toEqual(['Waiting']);
  expect(t.agent(id).status).toBe('working');
});

test('a dropped stream is retried, and a refusal fails the turn with its reason', async () => {
  let requests = 0;
  const [drop, goOn] = [gate(), gate()];
  const t = await testFleet(async function* ({ prompt, signal }) {
    if (prompt === 'Break') yield refuse(400, { message: 'The model is unwell.' });
    else if (requests++ === 0) yield* [say(stall('Half', signal, drop.opened)), hangUp()];
    else yield await goOn.opened.then(() => say('Whole.'));
  });
  const id = await t.start('Go');
  // Until some of the stream has arrived, Codex tries again without a word.
  await expect.poll(() => t.agent(id).activity).toBe('Half');
  drop.open();
  await expect.poll(() => String(t.agent(id).notice)).toContain('Reconnecting');
  goOn.open();
  await t.reaches(id, 'done');
  expect(t.agent(id)).toMatchObject({ notice: null, activity: 'Whole.' });
  await t.api.agents.send({ id, text: 'Break' });
  await t.reaches(id, 'failed');
  expect(t.agent(id).problem).toEqual({ cause: 'other', message: 'The model is unwell.' });
});

test('a silent turn says so until it speaks', async () => {
  const speak = gate();
  const t = await testFleet(
    async function* ({ signal }) {
      yield say(stall('Hm', signal, speak.opened));
    },
    { timings: { silenceMs: 100 } },
  );
  const id = await t.start('Go');
  await expect.poll(() => t.agent(id).silentSince).not.toBeNull();
  speak.open();
  await t.reaches(id, 'done');
  expect(t.agent(id).silentSince).toBeNull();
});

test('bad input is refused with its cause, and makes no agent', async () => {
  const t = await testFleet();
  await expect(t.start(' \n')).rejects.toThrow('The prompt is empty');
  await expect(t.start('x'.repeat(MAX_PROMPT_LENGTH + 1))).rejects.toThrow('1,048,577 characters');
  await expect(t.start('Go', { model: 'gpt-0' })).rejects.toThrow(
    /named “gpt-0”. Choose one of: gpt/,
  );
  await expect(t.start('Go', { effort: 'heroic' })).rejects.toThrow('no effort named “heroic”');
  await expect(t.api.agents.stop({ id: 'nobody' })).rejects.toThrow('No agent has the id');
  await expect(t.api.fleet.saveDraft({ key: '../x', text: 'a' })).rejects.toThrow('No agent');
  expect(t.fleet.summary.state.agents).toEqual({});
});

test('twelve agents started at once on an empty Codex home all finish, in the order asked', async () => {
  const t = await testFleet();
  const prompts = Array.from({ length: 12 }, (_, n) => `Task ${n}`);
  const agents = (await Promise.all(prompts.map((prompt) => t.finish(prompt)))).map(t.agent);
  expect(agents.map((agent) => agent.activity)).toEqual(prompts);
  expect(agents.map((agent) => agent.position)).toEqual(prompts.map((_, n) => n + 1));
  expect(new Set(agents.map((agent) => agent.cwd)).size).toBe(12);
});
