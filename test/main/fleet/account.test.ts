import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pinnedBinary } from '../../../src/main/codex/pinned-binary.js';
import { writeAccount } from '../../../src/main/demo/codex-home.js';
import { refuse, say } from '../../../src/main/demo/script.js';
import { deviceCodeRoutes } from '../../support/device-code.js';
import { echo, testFleet } from '../../support/fleet.js';

const account = (t) => t.fleet.summary.state.account;

test('an existing sign-in gives the plan, the models and, after a turn, usage', async () => {
  const t = await testFleet();
  const id = await t.finish('Go');
  const preferred = t.fleet.summary.state.models.find((model) => model.isDefault);
  expect(t.agent(id)).toMatchObject({ model: preferred.id, effort: preferred.defaultEffort });
  expect(account(t)).toMatchObject({
    status: 'ready',
    label: 'ChatGPT Pro',
    usage: { short: { usedPercent: 37 }, long: { usedPercent: 12 } },
  });
});

test('signed out, nothing starts until `codex login` has been run', async () => {
  const t = await testFleet(echo, { account: 'signed-out' });
  await expect(t.start('Go')).rejects.toThrow('signed out. Sign in with ChatGPT');
  expect(account(t).status).toBe('signed-out');
  await writeAccount(t.codexHome, 'chatgpt');
  await t.finish('Go');
});

test('an API key is used only once other billing is allowed', async () => {
  const t = await testFleet(echo, { account: 'api-key' });
  await expect(t.start('Go')).rejects.toThrow(/an API key.*Allow other billing/);
  await t.api.fleet.changeSettings({ allowOtherBilling: true });
  const id = await t.finish('Go');
  await t.api.fleet.changeSettings({ allowOtherBilling: false });
  await t.api.agents.send({ id, text: 'Not on the key' });
  await t.reaches(id, 'failed');
  expect(await t.texts(id, 'user')).toEqual(['Go']);
});

test('a missing Codex is named, with the remedy', async () => {
  const t = await testFleet();
  const { summary } = t.fleet;
  summary.change({
    settings: { ...summary.state.settings, codexPath: join(t.folder, 'no-codex') },
  });
  await expect(t.start('Go')).rejects.toThrow(/no-codex \(ENOENT\).*Settings/);
  expect(account(t).status).toBe('unavailable');
});

test('agents that lose the sign-in together are all revived by one device-code sign-in', async () => {
  let isSignedIn = true;
  let isCodeEntered = false;
  const routes = deviceCodeRoutes(() => isCodeEntered);
  const t = await testFleet(
    async function* ({ prompts }) {
      yield isSignedIn ? say(prompts.join(' | ')) : refuse(401, { message: 'Expired.' });
    },
    { routes },
  );
  const ids = await Promise.all(['A', 'B', 'C'].map((prompt) => t.finish(prompt)));
  await t.api.agents.stop({ id: ids[0] });
  isSignedIn = false;
  rmSync(join(t.codexHome, 'auth.json'));
  await Promise.all(ids.map((id) => t.api.agents.send({ id, text: 'Kept' })));
  for (const id of ids) await t.reaches(id, 'failed');
  expect(ids.map((id) => t.agent(id).problem?.cause)).toEqual(['sign-in', 'sign-in', 'sign-in']);
  expect(account(t).status).toMatch(/expired|signed-out/);

  await t.api.account.signIn({ method: 'device-code' });
  expect(account(t).signIn.code).toBe('ABCD-1234');
  isSignedIn = isCodeEntered = true;
  for (const id of ids) {
    await t.reaches(id, 'done');
    expect((await t.texts(id, 'user')).filter((text) => text === 'Kept')).toHaveLength(1);
  }
  expect(account(t)).toMatchObject({ status: 'ready', signIn: null });
});

test('a browser sign-in gives a link, and can be cancelled', async () => {
  const t = await testFleet(echo, { account: 'signed-out' });
  await t.api.account.signIn({ method: 'browser' });
  expect(account(t).signIn.url).toContain(`${t.modelUrl}/oauth/authorize`);
  await t.api.account.cancelSignIn();
  expect(t.fleet.summary.state).toMatchObject({ account: { signIn: null }, notices: [] });
});

// Any other system's Codex answers the same requests, but has no such sandbox to set up.
test.skipIf(process.platform === 'win32')(
  'on Windows the sandbox is offered for set-up, and again after a set-up that fails',
  async () => {
    const t = await testFleet();
    const codexPath = join(t.folder, 'codex.exe');
    symlinkSync(pinnedBinary(), codexPath);
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => platform.mockRestore());
    await t.api.fleet.changeSettings({ codexPath });
    await expect.poll(() => account(t)).toMatchObject({ status: 'ready', sandbox: 'needs-setup' });

    await expect(t.api.account.setUpSandbox()).rejects.toThrow('only supported on Windows');
    expect(account(t)).toMatchObject({ status: 'ready', sandbox: 'needs-setup' });
  },
);
