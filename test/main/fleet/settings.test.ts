import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pinnedBinary } from '../../../src/main/codex/pinned-binary.js';
import { listSkills } from '../../../src/main/codex/skills.js';
import { refuseIfTooOld } from '../../../src/main/codex/version.js';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings.js';
import { echo, testFleet } from '../../support/fleet.js';
import { MCP_CONFIG } from '../../support/mcp-config.js';
import { startOAuthMcpServer } from '../../support/oauth-mcp-server.js';
import { writeFiles } from '../../support/repository.js';

const configOf = (t) => readFileSync(join(t.codexHome, 'config.toml'), 'utf8');
const skillFile = (name: string) => `---\nname: ${name}\ndescription: About ${name}\n---\nDo it.\n`;

test('defaults reach a new agent and outlast a restart, and a bad value changes nothing', async () => {
  let t = await testFleet();
  const before = configOf(t);
  const { changeSettings } = t.api.fleet;
  for (const [changes, refusal] of [
    [{ defaultModel: 'gpt-0' }, 'no model named “gpt-0”'],
    [{ defaultEffort: 'heroic' }, 'no effort named “heroic”'],
    [{ maxWorking: 0 }, 'from 1 to 256'],
    [{ maxWorking: 1.5 }, 'whole number'],
    [{ branchPrefix: 'a..b/' }, 'a..b/'],
    [{ worktreesFolder: join(t.project.path, 'trees') }, 'Choose a folder outside'],
    [{ codexPath: join(t.folder, 'nothing') }, /nothing \(ENOENT\).*leave the field empty/],
    [{ codexPath: process.execPath }, 'does not answer as Codex'],
  ] as const) {
    await expect(changeSettings({ defaultAccess: 'read-only', ...changes })).rejects.toThrow(
      refusal,
    );
  }
  expect(t.fleet.summary.state.settings).toEqual(DEFAULT_SETTINGS);

  const model = t.fleet.summary.state.models.find(({ isDefault }) => !isDefault)!;
  const effort = model.efforts.find((each) => each !== model.defaultEffort);
  await changeSettings({
    defaultModel: model.id,
    defaultEffort: effort,
    defaultAccess: 'read-only',
    branchPrefix: 'mine/',
    worktreesFolder: join(t.folder, 'my trees'),
  });
  t = await t.restart();
  const agent = t.agent(await t.finish('Go'));
  expect(agent).toMatchObject({ model: model.id, effort, access: 'read-only', branch: 'mine/go' });
  expect(agent.cwd).toContain(join(t.folder, 'my trees'));
  expect(configOf(t)).toBe(before);
});

test('versions are compared by number', () => {
  for (const version of ['0.177.0', '0.1000.0', '1.0.0', '0.178.0-alpha.2', '0.0.0', null]) {
    expect(() => refuseIfTooOld('codex', version)).not.toThrow();
  }
  for (const version of ['0.176.12', '0.99.0', '0.18.0']) {
    expect(() => refuseIfTooOld('codex', version)).toThrow(version);
  }
});

test.skipIf(process.platform === 'win32')(
  'another Codex shows its version, and one too old is refused when saved and when started',
  async () => {
    const t = await testFleet();
    const path = join(t.folder, 'my codex');
    const old = join(t.folder, 'old-codex');
    // The real Codex, with an earlier version in its handshake.
    const aged = `#!/bin/sh\n'${pinnedBinary()}' "$@" | { read -r line; echo "$line" | sed 's,weft/0.177.4,weft/0.98.0,'; cat; }\n`;
    writeFileSync(old, aged, { mode: 0o755 });
    await expect(t.api.fleet.changeSettings({ codexPath: old })).rejects.toThrow(
      'is version 0.98.0, and Weft needs 0.177.0 or later',
    );

    writeFileSync(path, `#!/bin/sh\nexec '${pinnedBinary()}' "$@"\n`, { mode: 0o755 });
    await t.api.fleet.changeSettings({ codexPath: ` "${path}" ` });
    expect(await t.api.codexSettings.binary()).toEqual({ path, version: '0.177.4' });
    await t.finish('Go');

    writeFileSync(path, aged);
    await t.api.account.refresh();
    await expect(t.start('Go')).rejects.toThrow(/version 0\.98\.0.*Settings/);
  },
);

test('each MCP server has its status, and a sign-in can be cancelled, denied and completed', async () => {
  const vault = await startOAuthMcpServer();
  onTestFinished(() => vault.close());
  const others = `[mcp_servers.broken]\ncommand = "no-such-program"\n[mcp_servers.off]\ncommand = "no-such-program"\nenabled = false\n`;
  const t = await testFleet(echo, { config: vault.config + others + MCP_CONFIG });
  const before = configOf(t);
  const { mcpServers, signInToMcp } = t.api.codexSettings;
  expect(await mcpServers()).toMatchObject([
    { name: 'broken', status: 'failed', fault: expect.stringContaining('startup failed') },
    { name: 'off', status: 'disabled' },
    { name: 'shop', status: 'ready', origin: null, tools: expect.arrayContaining(['add']) },
    { name: 'vault', status: 'needs-sign-in', origin: vault.origin, isSignedIn: false },
  ]);
  await expect((await signInToMcp({ name: 'nobody' })).next()).rejects.toThrow('nobody');

  async function begin(signal?: AbortSignal) {
    const steps = await signInToMcp({ name: 'vault' }, { signal });
    return { url: (await steps.next()).value.url, end: () => steps.next() };
  }
  const abort = new AbortController();
  const cancelled = await begin(abort.signal);
  abort.abort();
  await expect(cancelled.end()).rejects.toThrow('Codex exited');

  vault.state.isDenying = true;
  const denied = await begin();
  await fetch(denied.url);
  await expect(denied.end()).rejects.toThrow('access_denied');

  vault.state.isDenying = false;
  const agreed = await begin();
  await fetch(agreed.url);
  expect((await agreed.end()).done).toBe(true);
  expect((await mcpServers()).at(-1)).toMatchObject({
    status: 'ready',
    isSignedIn: true,
    tools: ['peek'],
  });
  expect(configOf(t)).toBe(before);
});

test('switching a skill is all that changes the Codex configuration', async () => {
  const t = await testFleet(echo, {
    config: '# Mine,   spaced as I like.',
    files: { '.agents/skills/deploy/SKILL.md': skillFile('deploy') },
  });
  writeFiles(t.codexHome, {
    'skills/tidy/SKILL.md': skillFile('tidy'),
    'skills/torn/SKILL.md': 'No header',
  });
  const before = configOf(t);
  const projectId = t.project.id;
  const { skills, enableSkill } = t.api.codexSettings;
  const find = async (name: string, scope = {}) =>
    (await skills(scope)).skills.find((each) => each.name === name);

  expect(await find('deploy')).toBeUndefined();
  expect(await find('deploy', { projectId })).toMatchObject({ scope: 'repo', enabled: true });
  expect((await skills({})).faults).toMatchObject([{ path: expect.stringContaining('torn') }]);
  const { path } = (await find('tidy'))!;
  await enableSkill({ path, enabled: true });
  await expect(enableSkill({ path: t.folder, enabled: false })).rejects.toThrow('has no skill at');
  expect(configOf(t)).toBe(before);

  await enableSkill({ path, enabled: false });
  expect(await find('tidy')).toMatchObject({ description: 'About tidy', enabled: false });
  expect(configOf(t).startsWith(before)).toBe(true);
  expect(configOf(t).slice(before.length)).toMatch(
    /^\s*\[\[skills.config]]\n.*tidy.*\nenabled = false\n$/,
  );
  await enableSkill({ path, enabled: true });
  expect(await find('tidy')).toMatchObject({ enabled: true });

  const { cwd } = t.agent(await t.finish('Go'));
  const inWorktree = async () =>
    (await t.fleet.pool.read((rpc) => listSkills(rpc, cwd))).skills.find(
      ({ name }) => name === 'deploy',
    );
  const deploy = { projectId, path: (await find('deploy', { projectId }))!.path };
  await enableSkill({ ...deploy, enabled: false });
  expect(await inWorktree()).toMatchObject({ enabled: false });
  await enableSkill({ ...deploy, enabled: true });
  expect(await inWorktree()).toMatchObject({ enabled: true });
  expect(configOf(t)).toBe(before);
});
