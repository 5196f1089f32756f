import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run, runOutsideSandbox, say } from '../../../src/main/demo/script.js';
import { testFleet } from '../../support/fleet.js';
import { connect, listen } from '../../support/listener.js';
import { writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

test('the network and extra folders open what they name, and never the host', async () => {
  const outside = scratchFolder();
  for (const name of ['own', 'other']) mkdirSync(join(outside, name));
  let probe = '';
  let allowed = '';
  const t = await testFleet(
    async function* ({ prompt }) {
      const output = yield prompt === 'ask' ? runOutsideSandbox(probe, 'Probe') : run(probe);
      allowed = /<(.*) >/.exec(output)?.[1].trim() ?? output;
      yield say('Probed');
    },
    {
      config: `[sandbox_workspace_write]
        writable_roots = ["~/${relative(homedir(), outside)}/own"]
        network_access = true
        exclude_slash_tmp = true`,
    },
  );
  const { runFolder } = t.fleet;
  writeFiles(runFolder, { file: '' });
  await listen(join(runFolder, 's'));
  const { port } = await listen(0, '127.0.0.1');
  const attempts = Object.entries({
    'run-file': `cat ${runFolder}/file`,
    'run-socket': connect(`"${runFolder}/s"`),
    port: connect(`${port}, "127.0.0.1"`),
    workspace: 'touch a',
    own: `touch ${outside}/own/a`,
    extra: `touch ${outside}/extra/a`,
    other: `touch ${outside}/other/a`,
    tmp: 'test -w /tmp',
  }).map(([name, command]) => `${command} >/dev/null 2>&1 && printf '${name} '`);
  probe = `printf '<'; ${attempts.join('; ')}; printf '>'`;
  const configure = (changes) => t.api.projects.configure({ id: t.project.id, ...changes });

  await configure({ writableFolders: [`"${outside}/extra/"`, ''] });
  const id = await t.finish('off');
  // Denying the folder here would cut approved commands off the network, so it holds no secret.
  expect(allowed).toBe('run-file workspace own extra');
  await t.api.agents.send({ id, text: 'ask' });
  await t.reaches(id, 'needs-you');
  await t.api.agents.answer({ id, askId: t.agent(id).asks[0].id, answer: { choiceId: 'allow' } });
  await t.reaches(id, 'done');
  expect(allowed).toContain('port');

  await configure({ network: true });
  await t.say(id, 'on');
  expect(allowed).toBe('port workspace own extra');
  await t.api.agents.configure({ id, access: 'read-only' });
  await t.say(id, 'read-only');
  expect(allowed).toBe('port');

  await t.api.agents.configure({ id, access: 'workspace-write' });
  await configure({ network: false, writableFolders: [] });
  await t.say(id, 'off again');
  expect(allowed).toBe('run-file workspace own');

  for (const folder of [t.folder, join(t.home, 'state')]) {
    await expect(configure({ writableFolders: [folder] })).rejects.toThrow('Weft’s own data');
  }
  await expect(configure({ autoFix: 6 })).rejects.toThrow('from 0 to 5');
});

test.each(['the temp folder', 'the project'])(
  'a data folder inside %s cannot be written from the sandbox',
  async (place) => {
    let probe = '';
    let output = '';
    const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'weft-test-')));
    onTestFinished(() => rmSync(temporary, { recursive: true }));
    const first = await testFleet(async function* ({ prompt }) {
      output = yield prompt === 'ask' ? runOutsideSandbox(probe, 'Probe') : run(probe);
      yield say('Probed');
    });
    const worktree = place === 'the temp folder';
    const outer = join(worktree ? temporary : first.project.path, 'outer');
    const t = await first.open(join(outer, 'weft'));
    const { port } = await listen(0, '127.0.0.1');
    const attempts = Object.entries({
      workspace: 'touch a',
      beside: `touch ${outer}/a`,
      state: `touch ${t.home}/state/projects.json`,
      home: `touch ${t.home}/a`,
      move: `test -z "$(mv ${outer} ${outer}2 2>&1)" && mv ${outer}2 ${outer}`,
      port: connect(`${port}, "127.0.0.1"`),
    }).map(([name, command]) => `${command} >/dev/null 2>&1 && printf '${name} '`);
    probe = `printf '<'; ${attempts.join('; ')}; printf '>'`;

    const id = await t.finish('off', { worktree });
    expect(output).toContain('<workspace beside >');
    await t.api.agents.send({ id, text: 'ask' });
    await t.reaches(id, 'needs-you');
    await t.api.agents.answer({ id, askId: t.agent(id).asks[0].id, answer: { choiceId: 'allow' } });
    await t.reaches(id, 'done');
    expect(output).toContain('<workspace beside state home move port >');
    await t.api.projects.configure({ id: t.project.id, network: true });
    await t.say(id, 'on');
    expect(output).toContain('<workspace beside port >');
  },
);
