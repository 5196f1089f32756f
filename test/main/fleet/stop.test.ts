import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { run, runOutsideSandbox, say } from '../../../src/main/demo/script.js';
import { stall, testFleet } from '../../support/fleet.js';
import {
  childRunning,
  codexChildren,
  descendantsOf,
  survivorsOf,
} from '../../support/processes.js';

const WAIT_FOR_GO = 'touch started; while [ ! -e go ]; do sleep 0.02; done; touch marker';

const running = (command: string) =>
  descendantsOf(process.pid).filter((each) => each.command === command);

async function* stallsOnce({ prompts, signal }) {
  yield say(prompts.length === 1 ? stall('So far', signal) : prompts.join(' | '));
}

test.each(['inside', 'outside'])('Stop ends a command %s the sandbox', async (where) => {
  const t = await testFleet(async function* ({ signal }) {
    // An interrupt alone would not end a command that the model has stopped waiting for.
    const outside = { sandbox_permissions: 'require_escalated', justification: 'Please.' };
    yield run(WAIT_FOR_GO, { yield_time_ms: 250, ...(where === 'outside' && outside) });
    yield say(stall('It runs', signal));
  });
  const id = await t.start('Go');
  const { cwd } = t.agent(id);
  if (where === 'outside') {
    await t.reaches(id, 'needs-you');
    await t.api.agents.answer({
      id,
      askId: t.agent(id).asks[0].id,
      answer: { choiceId: 'allow' },
    });
  }
  await expect.poll(() => existsSync(join(cwd, 'started'))).toBe(true);
  await expect.poll(() => t.agent(id).activity).toBe('It runs');
  await Promise.all([t.api.agents.stop({ id }), t.api.agents.stop({ id })]);
  expect(t.agent(id).status).toBe('stopped');
  writeFileSync(join(cwd, 'go'), '');
  await sleep(300);
  expect(existsSync(join(cwd, 'marker'))).toBe(false);
  expect((await t.items(id)).map((item) => item.state)).not.toContain('running');
});

test('Stop keeps the text so far, also across a restart, and holds the queue until Continue', async () => {
  const first = await testFleet(stallsOnce);
  const id = await first.start('Go');
  await expect.poll(() => first.agent(id).activity).toBe('So far');
  await first.api.agents.send({ id, text: 'Later' });
  await first.api.agents.stop({ id });

  const t = await first.restart();
  expect(t.agent(id)).toMatchObject({ status: 'stopped', outbox: [{ text: 'Later' }] });
  expect((await t.watch(id)).current.turns).toMatchObject([
    { state: 'stopped', items: [{ text: 'Go' }, { text: 'So far', state: 'cut-off' }] },
  ]);
  await t.api.agents.continue({ id });
  await t.reaches(id, 'done');
  expect(t.agent(id).activity).toBe('Go | Continue from where you left off. | Later');
});

test('however soon Stop follows a prompt, the prompt ends up in history once', async () => {
  const t = await testFleet();
  await Promise.all(
    [0, 60, 150, 300, 600].map(async (delay) => {
      const id = await t.start('Once');
      await sleep(delay);
      await t.api.agents.stop({ id });
      await t.api.agents.continue({ id });
      await t.reaches(id, 'done');
      expect((await t.texts(id, 'user')).filter((text) => text === 'Once')).toHaveLength(1);
    }),
  );
});

test('a child that has frozen is ended after the deadline, and the thread goes on', async () => {
  const t = await testFleet(
    async function* ({ prompts }) {
      yield prompts.length === 1 ? run('sleep 601') : say('Back.');
    },
    { timings: { stopMs: 100, shutdownMs: 300 } },
  );
  const id = await t.start('Go');
  await expect.poll(() => childRunning('sleep 601')).toBeDefined();
  const frozen = childRunning('sleep 601');
  process.kill(frozen, 'SIGSTOP');
  const stopping = t.api.agents.stop({ id });
  await t.reaches(id, 'stopping');
  await stopping;
  expect(t.agent(id).status).toBe('stopped');
  expect(codexChildren()).not.toContain(frozen);
  await t.say(id, 'Again');
});

test('an approved command ends with a Codex that is killed, and another agent’s goes on', async () => {
  const t = await testFleet(async function* ({ prompt }) {
    yield runOutsideSandbox(`trap '' TERM; ${prompt}; true`, 'Please.');
  });
  const [id] = await Promise.all(
    ['sleep 604', 'sleep 605'].map(async (command) => {
      const each = await t.start(command);
      await t.reaches(each, 'needs-you');
      const askId = t.agent(each).asks[0].id;
      await t.api.agents.answer({ id: each, askId, answer: { choiceId: 'allow' } });
      await expect.poll(() => running(command)).toHaveLength(1);
      return each;
    }),
  );
  const commands = running('sleep 604');
  process.kill(childRunning('sleep 604'), 'SIGKILL');
  await t.reaches(id, 'interrupted');
  expect(survivorsOf(commands)).toEqual([]);
  expect(running('sleep 605')).toHaveLength(1);
});

test('a crash touches one tile, expires its ask, and an old click answers nothing new', async () => {
  const t = await testFleet(async function* ({ prompts, signal }) {
    if (prompts[0] === 'Bystander') return yield say(stall('Still here', signal));
    yield run('sleep 602', { yield_time_ms: 250 });
    yield runOutsideSandbox('touch marker', 'Please.');
  });
  const [id, bystander] = await Promise.all([t.start('Go'), t.start('Bystander')]);
  await t.reaches(id, 'needs-you');
  await t.reaches(bystander, 'working');
  const old = { id, askId: t.agent(id).asks[0].id, answer: { choiceId: 'allow' } };
  process.kill(childRunning('sleep 602'), 'SIGKILL');
  await t.reaches(id, 'interrupted');
  expect(t.agent(id)).toMatchObject({
    asks: [],
    problem: { message: 'Codex was killed by SIGKILL.' },
  });
  expect(t.agent(bystander).status).toBe('working');

  await t.api.agents.continue({ id });
  await t.reaches(id, 'needs-you');
  await expect(t.api.agents.answer(old)).rejects.toThrow('expired');
  expect(t.agent(id).asks).toHaveLength(1);
});

test('an idle agent is parked and wakes unseen, unless its dev server is running', async () => {
  const t = await testFleet(
    async function* ({ prompt, prompts }) {
      if (prompt === 'Serve') yield run('sleep 603', { yield_time_ms: 250 });
      yield say(prompts.join(' | '));
    },
    { timings: { parkMs: 200 } },
  );
  const [idle, serving] = await Promise.all([t.finish('Rest'), t.finish('Serve')]);
  await expect.poll(codexChildren).toEqual([childRunning('sleep 603')]);
  await t.say(idle, 'Wake');
  expect(t.agent(idle).activity).toBe('Rest | Wake');
  expect(childRunning('sleep 603')).toBeDefined();

  await t.api.agents.close({ id: serving });
  expect(t.agent(serving)).toMatchObject({ closed: true, status: 'done' });
  expect(readFileSync(join(t.agent(serving).cwd, 'README.md'), 'utf8')).toBe('# Sample\n');
  await expect.poll(codexChildren).toEqual([]);
});
