import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, say } from '../../../../src/main/demo/script.js';
import { MAX_IMAGE_BYTES } from '../../../../src/shared/image-limit.js';
import { echo, gate, testFleet } from '../../../support/fleet.js';
import { PICTURE } from '../../../support/picture.js';

/** All that Codex has recorded of its threads, which includes what it sent to the model. */
function rollouts({ codexHome }) {
  const folder = join(codexHome, 'sessions');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.jsonl'))
    .flatMap((path) => readFileSync(join(folder, path), 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line));
}

test('an image is known by its content and reaches the model', async () => {
  const t = await testFleet();
  const { attach, image } = t.api.composer;
  const { name } = await attach({ base64: PICTURE });
  expect(await attach({ base64: PICTURE })).toEqual({ name });
  expect(await image({ name })).toEqual({ base64: PICTURE });
  const id = await t.finish('Look', { images: [name] });
  expect(JSON.stringify(rollouts(t))).toContain('"image_url":"data:image/png;base64,');

  await expect(attach({ base64: btoa('<svg/>') })).rejects.toThrow('Only PNG, JPEG');
  const huge = Buffer.concat([Buffer.from(PICTURE, 'base64')], MAX_IMAGE_BYTES + 1);
  await expect(attach({ base64: huge.toString('base64') })).rejects.toThrow('at most 10 MB');
  await expect(image({ name: '../state/settings.json' })).rejects.toThrow('not an attached image');
  const send = (text) => t.api.agents.send({ id, text, images: [name] });
  await expect(send('/review')).rejects.toThrow('take no images');
  rmSync(join(t.home, 'attachments', name));
  await expect(send('Again')).rejects.toThrow('attach it again');
  await expect(t.start('New', { images: [name] })).rejects.toThrow('attach it again');
  expect(t.fleet.agents.all()).toHaveLength(1);
});

test('files and skills come from the workspace, and a named skill reaches the model', async () => {
  const skill = '---\nname: tidy-up\ndescription: Tidies the code\n---\nSort every import.\n';
  const files = { 'src/書類/é login.ts': '', '.agents/skills/tidy-up/SKILL.md': skill };
  const t = await testFleet(
    async function* () {
      yield run('touch made-here.txt');
    },
    { files },
  );
  const agentId = await t.finish('Leave $HOME alone and use $tidy-up.');
  expect(JSON.stringify(rollouts(t))).toContain('Sort every import.');
  expect(JSON.stringify(rollouts(t))).toContain('"type":"skill"');

  const [own, project] = [{ agentId }, { projectId: t.project.id }];
  const search = (place, query) => t.api.composer.files({ place, query });
  expect(await search(project, 'login')).toEqual(['src/書類/é login.ts']);
  expect(await search(project, 'src')).toContain('src/');
  expect(await search(project, 'HEAD')).toEqual([]);
  expect(await search(own, 'madehere')).toEqual(['made-here.txt']);
  expect(await search(project, 'madehere')).toEqual([]);
  expect(await t.api.composer.skills({ place: project })).toContainEqual({
    name: 'tidy-up',
    description: 'Tidies the code',
  });
});

test('model, effort, access and plan mode change from one turn to the next', async () => {
  const t = await testFleet(async function* ({ prompt }) {
    yield run(`touch ${prompt}`);
    yield say('Fine');
  });
  const id = await t.finish('first');
  const model = t.fleet.summary.state.models.find((each) => each.id !== t.agent(id).model);
  const choices = { model: model.id, effort: model.efforts[0] };
  await t.api.agents.configure({ id, ...choices, access: 'read-only', planning: true });
  await t.say(id, 'second');
  await t.api.agents.configure({ id, access: 'workspace-write' });
  await t.api.agents.configure({ id, planning: false });
  await t.say(id, 'third');

  const contexts = rollouts(t).filter(({ type }) => type === 'turn_context');
  expect(contexts.slice(1).map(({ payload }) => payload)).toMatchObject([
    { ...choices, collaboration_mode: { mode: 'plan' } },
    { ...choices, collaboration_mode: { mode: 'default' } },
  ]);
  const made = readdirSync(t.agent(id).cwd);
  expect(['first', 'second', 'third'].filter((name) => made.includes(name))).toEqual([
    'first',
    'third',
  ]);
  await expect(t.api.agents.configure({ id, effort: 'frantic' })).rejects.toThrow(
    'no effort named',
  );
});

test('/plan with a request leaves the prompts ahead of it out of plan mode', async () => {
  const { open, opened } = gate();
  const t = await testFleet(async function* () {
    await opened;
    yield say('Fine');
  });
  const id = await t.start('first');
  await t.reaches(id, 'working');
  await t.api.agents.send({ id, text: 'second' });
  await t.api.agents.send({ id, text: '/plan third', steer: true });
  open();
  await t.reaches(id, 'done');

  expect(await t.texts(id, 'user')).toEqual(['first', 'second', 'third']);
  const contexts = rollouts(t).filter(({ type }) => type === 'turn_context');
  const planned = contexts.map(({ payload }) => payload.collaboration_mode?.mode === 'plan');
  expect(planned).toEqual([false, false, true]);
  expect(t.agent(id).planning).toBe(true);
});

test('/review and /compact are turns of their own, and the queue goes on behind them', async () => {
  const reviewed: string[] = [];
  const t = await testFleet(async function* (turn) {
    if (turn.isDelegated) reviewed.push(turn.prompt);
    yield* echo(turn);
  });
  const id = await t.start('/review the locking');
  for (const text of ['Go', '/compact', '/reviewer is a word'])
    await t.api.agents.send({ id, text });
  await t.reaches(id, 'done');
  expect(reviewed).toEqual(['the locking']);
  expect(rollouts(t).filter(({ type }) => type === 'compacted')).toHaveLength(1);
  expect((await t.texts(id, 'user')).slice(-2)).toEqual(['Go', '/reviewer is a word']);
  expect(t.agent(id).outbox).toEqual([]);
});

test('prompt history puts a box’s own prompts first, and outlives a restart', async () => {
  const t = await testFleet();
  const typed = [
    ['a', 'One'],
    ['b', 'Two'],
    ['a', 'Three'],
    ['a', 'One'],
    ['b', 'Three'],
  ];
  await Promise.all(typed.map(([box, text]) => t.api.composer.remember({ box, text })));
  const { api } = await t.restart();
  expect(await api.composer.recall({ box: 'a' })).toEqual(['One', 'Three', 'Two']);
  expect(await api.composer.recall({ box: 'b' })).toEqual(['Three', 'Two', 'One']);
});
