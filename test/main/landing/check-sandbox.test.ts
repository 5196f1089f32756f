import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { echo, testFleet } from '../../support/fleet.js';
import { connect, listen } from '../../support/listener.js';
import { writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

test('a check has the agents’ sandbox, whatever the user’s or the worktree’s Codex config', async () => {
  const outside = scratchFolder();
  for (const name of ['own', 'other']) mkdirSync(join(outside, name));
  const t = await testFleet(echo, {
    config: `sandbox_mode = "danger-full-access"
      [sandbox_workspace_write]
      writable_roots = ["~/${relative(homedir(), outside)}/own"]
      network_access = true
      exclude_slash_tmp = true`,
  });
  const { cwd } = t.agent(await t.finish('Hello'));
  const { runFolder } = t.fleet;
  const config = join(t.env.CODEX_HOME, 'config.toml');
  appendFileSync(config, `\n[projects."${t.project.path}"]\ntrust_level = "trusted"\n`);
  const configBefore = readFileSync(config, 'utf8');
  writeFiles(runFolder, { file: '' });
  writeFiles(cwd, {
    '.codex/config.toml': `[permissions.weft.filesystem]
      "${outside}/other" = "write"
      [sandbox_workspace_write]
      writable_roots = ["${outside}/other"]
      [shell_environment_policy.set]
      FROM_WORKTREE = "1"`,
  });
  await listen(join(runFolder, 's'));
  const { port } = await listen(0, '127.0.0.1');
  const check = Object.entries({
    'run-file': `cat ${runFolder}/file`,
    'run-socket': connect(`"${runFolder}/s"`),
    port: connect(`${port}, "127.0.0.1"`),
    workspace: 'touch a',
    project: 'touch "$WEFT_PROJECT_ROOT/a"',
    data: `touch ${t.home}/empty/a`,
    own: `touch ${outside}/own/a`,
    extra: `touch ${outside}/extra/a`,
    other: `touch ${outside}/other/a`,
    tmp: 'test -w /tmp',
    'worktree-config': 'test -n "$FROM_WORKTREE"',
  })
    .map(([name, command]) => `${command} >/dev/null 2>&1 && printf '${name} '`)
    .join('; ');
  await t.fleet.setup.project.confirm(t.project.id, { check, copy: [] });
  async function allowedWith(changes) {
    await t.api.projects.configure({ id: t.project.id, ...changes });
    const run = { projectId: t.project.id, folder: cwd, tree: null };
    return (await t.fleet.checks.run(run)).output.trim();
  }

  expect(await allowedWith({ writableFolders: [`${outside}/extra`] })).toBe('workspace own extra');
  expect(await allowedWith({ network: true, writableFolders: [] })).toBe('port workspace own');
  expect(readFileSync(config, 'utf8')).toBe(configBefore);
});
