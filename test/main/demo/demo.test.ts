import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRouterClient } from '@orpc/server';
import { expect, onTestFinished, test } from 'vitest';
import { startDemo } from '../../../src/main/demo/demo.js';
import { openLandingFleet } from '../../../src/main/landing/landing-fleet.js';
import { createRouter } from '../../../src/main/host/router.js';
import { reduceTimeline, type Timeline } from '../../../src/shared/timeline.js';
import { follow } from '../../support/fleet.js';
import { commitFiles, git, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const UNPACED = Infinity;

async function openDemo(home = scratchFolder()) {
  const demo = await startDemo(home, UNPACED);
  onTestFinished(() => demo.close());
  const fleet = await openLandingFleet({
    home,
    runFolder: join(home, 'run'),
    env: { ...process.env, ...demo.env },
  });
  onTestFinished(() => fleet.close());
  const api = createRouterClient(createRouter(fleet, { serveWeb: expect.unreachable }));
  const { id: projectId } = await api.projects.trust({ path: demo.projectPath });
  await fleet.setup.project.confirm(projectId, demo.commands);

  async function start(title: string) {
    const task = demo.tasks.find((candidate) => candidate.title === title)!;
    const { id } = await api.agents.create({ projectId, ...task });
    const timeline = await follow<Timeline, any>(
      (options) => api.timeline.watch({ id }, options),
      reduceTimeline,
    );
    const agent = () => fleet.summary.state.agents[id];
    const items = () => timeline.current.turns.flatMap((turn) => turn.items);
    return {
      id,
      agent,
      items,
      reaches: (status: string) => expect.poll(() => agent().status).toBe(status),
      says: (text: string | RegExp) =>
        expect.poll(() => items().findLast(({ kind }) => kind === 'message')?.text).toMatch(text),
      async land() {
        await api.landings.land({ id, ...(await api.landings.preview({ id })) });
        await expect.poll(() => agent().landing?.status).not.toBe('landing');
        return agent().landing;
      },
      answer: (choiceId: string) =>
        api.agents.answer({ id, askId: agent().asks[0].id, answer: { choiceId } }),
    };
  }
  return { demo, api, start };
}

const runTests = (cwd: string) =>
  execFileSync(process.execPath, ['test/run.js'], { cwd, encoding: 'utf8' });

test('six agents edit the shop and test it; one asks, one fails and two collide and land', async () => {
  const { demo, api, start } = await openDemo();
  const agents = await Promise.all(demo.tasks.map(({ title }) => start(title)));
  const [rateLimit, health, rounding, audit, csv, docs] = agents;
  await health.reaches('needs-you');
  await health.answer('allow');
  await health.says('with **200**');
  await Promise.all(agents.map((one) => one.reaches(one === docs ? 'failed' : 'done')));
  expect(docs.agent().problem?.message).toMatch(/^The scripted model failed on purpose/);
  for (const one of [rateLimit, rounding, audit, csv]) await one.says(/All \d tests pass\.$/);
  const failures = agents.flatMap((one) => one.items()).filter(({ state }) => state === 'failed');
  expect(failures.map(({ text }) => text)).toEqual([
    expect.stringContaining('✗ charges whole cents'),
  ]);

  await api.agents.continue({ id: docs.id });
  await docs.says('its model is **scripted**');

  await expect.poll(() => audit.agent().check?.status).toBe('passed');
  await expect
    .poll(() => audit.agent().forecast?.conflicts)
    .toMatchObject([{ agentId: rateLimit.id, files: ['src/login.js'] }]);
  expect(await demo.untouchedBranch()).toBe('main');
  expect(await rateLimit.land()).toMatchObject({ status: 'landed', check: 'passed' });
  expect(await audit.land()).toMatchObject({ cause: 'conflict' });
  await api.landings.handBack({ id: audit.id });
  await audit.says(/^Resolved.*All 6 tests pass/);
  await audit.reaches('done');
  expect(await audit.land()).toMatchObject({ status: 'landed', check: 'passed' });
  for (const { agent } of [health, rounding, csv, docs]) {
    commitFiles(agent().cwd, {});
    git(demo.projectPath, 'merge', '--no-edit', agent().branch!);
  }
  expect(runTests(demo.projectPath)).toContain('10 passed, 0 failed');
  expect(await demo.untouchedBranch()).toBe('replay-1');
});

test('under the temp folder too, an agent works, takes a denial and says that it is scripted', async () => {
  const home = mkdtempSync(join(tmpdir(), 'weft-demo-'));
  onTestFinished(() => rmSync(home, { recursive: true, maxRetries: 5 }));
  const { api, start } = await openDemo(home);
  const health = await start('Add a health check');
  await health.reaches('needs-you');
  await health.says('All 4 tests pass');
  await health.answer('deny');
  await health.says('not tried on a running server');
  await health.reaches('done');
  await api.agents.send({ id: health.id, text: 'What is the weather like?' });
  await health.says('its model is **scripted**');
});

test('a second start keeps what was done to the sample', async () => {
  const home = scratchFolder();
  const first = await startDemo(home);
  await first.close();
  expect(git(first.projectPath, 'status', '--short')).toBe('');
  writeFiles(first.projectPath, { 'mine.txt': '' });
  await (await startDemo(home)).close();
  expect(existsSync(join(first.projectPath, 'mine.txt'))).toBe(true);
});
