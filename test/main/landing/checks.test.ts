import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { run, say } from '../../../src/main/demo/script.js';
import { Places } from '../../../src/main/landing/check/places.js';
import { gate, testFleet } from '../../support/fleet.js';
import { childRunning, descendantsOf, survivorsOf } from '../../support/processes.js';
import { git } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';
import { withLanding } from './queue/support.js';

/** Each agent runs its prompt as a command, and `fix` when it is asked to fix a failure. */
async function checkedFleet(check: string, { fix = 'true', commands = {}, ...options }: any = {}) {
  const logs = scratchFolder();
  const fixPrompts: string[] = [];
  const t = await testFleet(
    async function* ({ prompt }) {
      const isFix = prompt.startsWith("The project's check");
      if (isFix) fixPrompts.push(prompt);
      yield run(isFix ? fix : prompt);
      yield say('Done');
    },
    { files: { state: 'good\n', 'src/a': '', '.gitignore': 'ignored' }, ...options },
  );
  const configure = (changes) => t.api.projects.configure({ id: t.project.id, ...changes });
  const setCheck = (command: string) =>
    t.fleet.setup.project.confirm(t.project.id, {
      check: `echo $WEFT_AGENT_ID >> ${logs}/runs; ${command}`,
      copy: [],
      ...commands,
    });
  await configure({ writableFolders: [logs] });
  await setCheck(check);
  async function settled(id: string) {
    await expect.poll(() => t.agent(id).status === 'done' && !t.agent(id).check?.isBusy).toBe(true);
    return t.agent(id).check;
  }
  return {
    ...t,
    configure,
    setCheck,
    settled,
    fixPrompts,
    runs: () =>
      existsSync(`${logs}/runs`) ? readFileSync(`${logs}/runs`, 'utf8').trim().split('\n') : [],
    async check(id: string, again = false) {
      await t.api.checks.start({ id, again });
      return t.api.checks.read({ id, wait: true });
    },
  };
}

test('a receipt holds for exactly the code and the command that it ran on', async () => {
  const t = await checkedFleet('touch ignored; cat state; grep -q good state');
  const id = await t.start('true');
  expect(await t.settled(id)).toBeNull();
  await t.say(id, 'echo 1 > src/a');
  const { cwd } = t.agent(id);
  const passed = await t.settled(id);
  git(cwd, 'add', '--all');
  const tree = git(cwd, 'write-tree');
  expect(passed).toMatchObject({ status: 'passed', receipt: { exitCode: 0, tree } });
  expect(JSON.stringify(passed)).not.toContain('output');
  expect((await t.api.checks.read({ id })).output).toBe('good\n');

  const twin = await t.start('echo 1 > src/a');
  expect((await t.settled(twin)).status).toBe('passed');
  await t.check(id);
  expect(t.runs()).toEqual([id]);
  await t.check(id, true);
  expect(t.runs()).toEqual([id, id]);

  writeFileSync(join(cwd, 'src/a'), 'by hand');
  await expect.poll(() => t.agent(id).check.reason).toBe('The code has changed since.');
  await t.setCheck('true');
  expect(t.agent(twin).check).toMatchObject({
    status: 'stale',
    reason: expect.stringContaining('command has changed'),
  });

  await t.configure({ checkWhen: 'landing' });
  await t.say(twin, 'echo 2 > src/a');
  expect((await t.settled(twin)).status).toBe('stale');
  await t.check(twin);
  await t.check(id);
  await t.fleet.close();
  writeFileSync(join(cwd, 'src/a'), 'while Weft was not running');
  const next = await t.open();
  expect(next.agent(twin).check.status).toBe('passed');
  expect((await next.api.checks.read({ id })).check.status).toBe('stale');
});

test('a check that changes files vouches only for code that it leaves alone', async () => {
  const t = await checkedFleet('echo formatted > src/a');
  const id = await t.start('echo messy > src/a');
  expect(await t.settled(id)).toMatchObject({ status: 'passed', receipt: { changedFiles: [] } });
  expect(t.runs()).toHaveLength(2);

  await t.setCheck('echo more >> report');
  const { check } = await t.check(id);
  expect(check.status).toBe('stale');
  expect(check.reason).toContain('Files changed while it ran: report.');
  await t.setCheck('echo more >> report; exit 1');
  expect((await t.check(id)).check.status).toBe('failed');
});

test('a failure goes back to the agent a bounded number of times', async () => {
  const t = await checkedFleet('cat state; grep -q good state', {
    fix: 'echo "\\`\\`\\`" >> state',
  });
  await t.configure({ autoFix: 2 });
  const id = await t.start('echo bad > state');
  expect(await t.settled(id)).toMatchObject({ status: 'failed', base: 'passed', fixRounds: 2 });
  expect(t.runs()).toEqual([id, 'base', id, id]);
  expect(t.fixPrompts[1]).toMatch(/exit code 1[^]*\n````\n\$ .*\nbad\n```\n````$/);

  await t.configure({ autoFix: 0, checkWhen: 'manual' });
  await t.api.checks.askToFix({ id });
  expect(await t.settled(id)).toMatchObject({ status: 'failed', fixRounds: 0 });
  expect(t.fixPrompts).toHaveLength(3);
  await t.say(id, 'echo good > state');
  await expect(t.api.checks.askToFix({ id })).rejects.toThrow('Run it again');
});

test('the agent is not blamed for the base or for the sandbox', async () => {
  const setup = 'touch ignored';
  const teardown = 'echo $WEFT_AGENT_ID > "$WEFT_PROJECT_ROOT/ignored"';
  const t = await checkedFleet('test ! -e ignored', { commands: { setup, teardown } });
  await t.configure({ autoFix: 1 });
  const ids = [await t.start('touch one'), await t.start('touch two')];
  for (const id of ids) {
    expect(await t.settled(id)).toMatchObject({ status: 'failed', base: 'failed' });
  }
  expect(t.runs().filter((each) => each === 'base')).toHaveLength(1);
  expect(readFileSync(join(t.project.path, 'ignored'), 'utf8')).toBe('base\n');
  expect(readdirSync(join(t.home, 'bases'))).toEqual([]);
  expect(git(t.project.path, 'worktree', 'list')).not.toContain('bases');

  await t.setCheck('touch "$WEFT_PROJECT_ROOT/outside"');
  expect((await t.check(ids[0])).check.receipt.refused).toBe('write');
  await t.setCheck(`node -e 'net.createServer().listen(0, "127.0.0.1", process.exit)'`);
  expect((await t.check(ids[0])).check.receipt.refused).toBe('network');
  await t.configure({ network: true });
  expect((await t.check(ids[0])).check.status).toBe('passed');
  expect(t.fixPrompts).toEqual([]);
});

test('a base that failed by chance is tried again on request, or with more time', async () => {
  const t = await checkedFleet('grep -q good state && test ! -e "$WEFT_PROJECT_ROOT/ignored"');
  writeFileSync(join(t.project.path, 'ignored'), '');
  const id = await t.start('echo bad > state');
  expect((await t.settled(id)).base).toBe('failed');
  await t.configure({ checkTimeoutMinutes: 30 });
  await t.check(id);
  expect(t.runs()).toEqual([id, 'base', id, 'base']);
  rmSync(join(t.project.path, 'ignored'));
  expect((await t.check(id)).check.base).toBe('failed');
  expect((await t.check(id, true)).check.base).toBe('passed');
});

test('whoever waits for a check gets its result, even if another has started it afresh', async () => {
  const t = await checkedFleet('true');
  await t.configure({ checkWhen: 'manual' });
  const id = await t.finish('touch new');
  const check = t.fleet.checks.of(t.fleet.agents.get(id));
  const { open, opened } = gate();
  const tracker = t.fleet.review.trackerOf(id);
  const refresh = tracker.refresh.bind(tracker);
  vi.spyOn(tracker, 'refresh').mockImplementationOnce(() => opened.then(refresh));
  await check.start(false);
  const first = check.read(true);
  await check.start(false);
  open();
  expect((await first).check.status).toBe('passed');
});

test('a landing does not rely on a pass that an ignored file in the worktree may have earned', async () => {
  const checked = await checkedFleet('! grep -q needs state || test -e ignored');
  const t = withLanding(checked);
  git(t.root, 'config', 'user.name', 'The User');
  git(t.root, 'config', 'user.email', 'user@example.invalid');
  const id = await t.start('echo needs > state; touch ignored');
  expect((await checked.settled(id)).status).toBe('passed');
  expect(await t.land(id)).toMatchObject({
    cause: 'check',
    reason: expect.stringContaining('that git ignores'),
  });

  await t.say(id, 'echo fine > state');
  await checked.settled(id);
  expect(await t.land(id)).toMatchObject({ status: 'landed', check: 'passed' });
  await t.api.landings.undo({ id });
  expect(await t.land(id)).toMatchObject({ status: 'landed', check: 'passed' });
  expect(checked.runs()).toHaveLength(4);
});

const sandboxed = () => descendantsOf(childRunning('sleep 4712') ?? -1);

test('no process outlives a cancel, a stop, a new turn, a quit or the time limit', async () => {
  const stubborn = `trap '' TERM HUP; setsid sleep 4711 & sleep 4712; true`;
  const t = await checkedFleet(stubborn, { timings: { minuteMs: 1500 } });
  await t.configure({ checkWhen: 'manual', checkTimeoutMinutes: 100 });
  const id = await t.finish('touch new', { worktree: false });
  async function expectEndedBy(end: () => Promise<unknown>, api = t.api) {
    await api.checks.start({ id });
    const sleepers = () => sandboxed().filter(({ command }) => command.startsWith('sleep'));
    await expect.poll(sleepers).toHaveLength(2);
    const processes = sandboxed();
    await end();
    await expect.poll(() => survivorsOf(processes)).toEqual([]);
  }

  await expectEndedBy(() => t.api.checks.cancel({ id }));
  await expectEndedBy(() => t.api.agents.stop({ id }));
  await expectEndedBy(() => t.say(id, 'true'));
  expect(t.agent(id).check).toBeNull();
  await expectEndedBy(() => t.fleet.close());
  const { api, agent } = await t.open();
  expect(agent(id).check).toMatchObject({
    status: 'blocked',
    reason: expect.stringContaining('Weft quit'),
  });
  await api.projects.configure({ id: t.project.id, checkTimeoutMinutes: 2 });
  await expectEndedBy(() => api.checks.read({ id, wait: true }), api);
  expect(agent(id).check).toMatchObject({ status: 'failed', receipt: { exitCode: null } });
});

test('outside git a check runs by hand, once it is confirmed, and holds until the next turn', async () => {
  const t = await testFleet();
  const path = scratchFolder();
  const { id: projectId } = await t.api.projects.trust({ path });
  const id = await t.finish('Hello', { projectId, worktree: false });
  await expect(t.api.checks.start({ id })).rejects.toThrow('no check command');
  writeFileSync(join(path, 'weft.json'), '{"check": "touch ran"}');
  await expect(t.api.checks.start({ id })).rejects.toThrow('Confirm that');
  await t.fleet.setup.project.confirm(projectId);
  await t.api.checks.start({ id });
  const { check } = await t.api.checks.read({ id, wait: true });
  expect(check).toMatchObject({ status: 'passed', receipt: { tree: null } });
  expect(readdirSync(path)).toContain('ran');
  await t.say(id, 'Again');
  expect(t.agent(id).check).toBeNull();
});

test('a job that waits for a place can be cancelled, and then never runs', async () => {
  const places = new Places(1);
  const { open, opened } = gate();
  const cancel = new AbortController();
  const ran: string[] = [];
  const first = places.run(() => opened.then(() => ran.push('first')));
  const second = places.run(async () => ran.push('second'), cancel.signal);
  const third = places.run(async () => ran.push('third'));
  cancel.abort(new Error('Cancelled'));
  await expect(second).rejects.toThrow('Cancelled');
  open();
  await Promise.all([first, third]);
  expect(ran).toEqual(['first', 'third']);
});

test('attempts start together or are refused together', async () => {
  const t = await testFleet();
  const common = { projectId: t.project.id, prompt: 'Try' };
  const attempt = (attempts, more = {}) =>
    t.api.agents.createAttempts({ ...common, attempts, ...more });
  await expect(attempt([{}, { model: 'none' }])).rejects.toThrow('no model named');
  await expect(attempt(Array.from({ length: 9 }, () => ({})))).rejects.toThrow('2 to 8');
  await expect(attempt([{}, {}], { worktree: false })).rejects.toThrow('a new worktree each');
  expect(t.fleet.summary.state.agents).toEqual({});

  const { ids } = await attempt([{ effort: 'low' }, { effort: 'high' }]);
  const { attemptGroup } = t.agent(ids[0]);
  expect(attemptGroup).toBeTruthy();
  expect(ids.map(t.agent)).toMatchObject([
    { title: 'Try (1)', effort: 'low' },
    { title: 'Try (2)', effort: 'high', attemptGroup },
  ]);
});
