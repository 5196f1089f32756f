import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';
import { Rpc } from '../../src/main/codex/rpc.js';
import { run, say } from '../../src/main/demo/script.js';
import { openLandingFleet } from '../../src/main/landing/landing-fleet.js';
import { stall, testFleet } from '../support/fleet.js';
import { writeFiles } from '../support/repository.js';
import { scratchFolder } from '../support/scripted-codex.js';

const busyOrDone = async function* ({ prompt, signal }) {
  yield say(prompt === 'Busy' ? stall('Busy', signal) : 'Done');
};

/** From now on, each Codex that the fleet starts runs these shell commands first. */
function beforeCodex(t, commands: string) {
  const script = `#!/bin/sh\ncd '${t.folder}'\n${commands}\ncd "$OLDPWD"; exec '${pinnedBinary()}' "$@"`;
  writeFiles(t.folder, { wrapper: script }, 0o755);
  const { summary, pool } = t.fleet;
  summary.change({ settings: { ...summary.state.settings, codexPath: join(t.folder, 'wrapper') } });
  pool.renew();
}

test('a Codex that exits before its handshake, as in a race for a new home, is started again', async () => {
  const t = await testFleet(busyOrDone);
  await t.finish('First');
  beforeCodex(t, 'mkdir lost-1 2>/dev/null && exit 1; mkdir lost-2 2>/dev/null && exit 1');
  await t.finish('Second');
  expect(existsSync(join(t.folder, 'lost-2'))).toBe(true);
});

test('a line that never ends fails its own agent at the limit, and no other', async () => {
  const t = await testFleet(busyOrDone);
  const bystander = await t.start('Busy');
  await expect.poll(() => t.agent(bystander).activity).toBe('Busy');
  beforeCodex(t, String.raw`head -c 68000000 /dev/zero | tr '\0' x; exit`);
  const id = await t.start('Kept');
  await t.reaches(id, 'failed');
  expect(t.agent(id)).toMatchObject({
    outbox: [{ text: 'Kept' }],
    problem: { message: expect.stringMatching(/over 67,?108,?864 characters/) },
  });
  expect(t.agent(bystander).status).toBe('working');
});

test('a turn that Codex gives to another model is reported, and two Stops are one interrupt', async () => {
  const t = await testFleet(busyOrDone, { timings: { stopMs: 500 } });
  using request = vi.spyOn(Rpc.prototype, 'request');
  const id = await t.start('Busy');
  await expect.poll(() => t.agent(id).activity).toBe('Busy');
  const methods = request.mock.calls.map(([method]) => method);
  const rpc = request.mock.contexts[methods.indexOf('turn/start')] as any;
  const params = { threadId: t.agent(id).threadId, fromModel: 'chosen', toModel: 'other' };
  rpc.emit('notification', { method: 'model/rerouted', params });
  expect(t.fleet.summary.state.notices[0].message).toContain('to other in place of chosen');

  // A Codex that agrees to the interrupt, and goes on.
  let interrupts = 0;
  const ask = rpc.request.bind(rpc);
  rpc.request = async (method, input) =>
    method === 'turn/interrupt' ? interrupts++ : ask(method, input);
  await Promise.all([t.api.agents.stop({ id }), t.api.agents.stop({ id })]);
  expect([interrupts, t.agent(id).status]).toEqual([1, 'stopped']);
});

test('from a desktop icon, the fleet opens before the login shell ends, and its PATH reaches agents and git', async () => {
  const home = scratchFolder();
  const tools = join(home, 'my tools');
  const wait = 'while [ ! -e "$HOME/go" ]; do sleep 0.02; done';
  writeFiles(home, { '.bash_profile': `echo Welcome; ${wait}; export PATH="${tools}:$PATH"` });
  writeFiles(tools, { 'my-tool': '#!/bin/sh\necho found | tee found' }, 0o755);
  const first = await testFleet(async function* () {
    yield say(yield run('my-tool', { login: false }));
  });
  const hook = { '.git/hooks/post-checkout': '#!/bin/sh\nmy-tool && mv found found-by-git' };
  writeFiles(first.project.path, hook, 0o755);
  await first.fleet.close();

  const env = { ...process.env, ...first.env, HOME: home, SHELL: '/bin/bash', TERM: '' };
  const fleet = await openLandingFleet({ home: first.home, runFolder: join(home, 'run'), env });
  onTestFinished(() => fleet.close());
  writeFileSync(join(home, 'go'), '');
  const id = await fleet.agents.create({
    projectId: first.project.id,
    prompt: 'Go',
    worktree: true,
  });
  await expect.poll(() => fleet.summary.state.agents[id].status).toBe('done');
  const { cwd } = fleet.summary.state.agents[id];
  expect(['found', 'found-by-git'].filter((name) => !existsSync(join(cwd, name)))).toEqual([]);
});
