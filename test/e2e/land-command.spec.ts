import { addFile, say, type Script } from '../../src/main/demo/script.js';
import { commitFiles, git } from '../support/repository.js';
import { attach } from './support/app.js';
import { expect } from './support/fixtures.js';
import { gate, test } from './support/shell.js';

test('`weft land` obeys its options, and one refusal holds up no other agent', async ({
  newShell,
}) => {
  const { open, opened } = gate();
  const writer: Script = async function* ({ prompt }) {
    if (prompt === 'Linger') await opened;
    else yield addFile(prompt, 'Written.');
    yield say('Done.');
  };
  const { weft, succeed, json, detach, onTerminal, repository, home } = await newShell(writer);
  git(repository, 'config', 'user.name', 'Test');
  git(repository, 'config', 'user.email', 'test@example.invalid');
  const start = commitFiles(repository, { 'weft.json': '{"check": "! ls bad"}' });
  const log = () => git(repository, 'log', '--format=%s', `${start}..`).split('\n');
  const [good, bad, hook] = [await detach('good'), await detach('bad'), await detach('.husky/x')];
  // It keeps the one host from exiting between commands.
  await attach(home);
  await succeed('wait', good, bad, hook);

  for (const wrong of [
    [bad, '-m', 'Both'],
    ['-m', ' '],
    ['--undo', '--anyway'],
  ]) {
    expect((await weft('land', good, ...wrong)).code).toBe(2);
  }
  const unconfirmed = await weft('land', good, hook);
  expect(unconfirmed).toMatchObject({ code: 1, stdout: '' });
  expect(unconfirmed.stderr).toMatch(/\.husky\/x[^]*pass --yes/);
  const asked = onTerminal('land', hook);
  await asked.answer('Land it?', '');
  expect([await asked.exitCode, log()]).toEqual([1, ['']]);

  await succeed('send', good, 'Linger');
  const mixed = await weft('land', good, bad, hook, '--yes', '--json');
  open();
  expect(mixed.code).toBe(1);
  expect(mixed.stderr).toContain(`${good} did not land. The agent is at work.`);
  expect(mixed.stderr).toContain(`  bad\n${bad} did not land. “! ls bad” fails`);
  expect(JSON.parse(mixed.stdout)).toMatchObject([
    { id: good, landing: null },
    { id: bad, landing: { status: 'set-aside', cause: 'check' } },
    { id: hook, landing: { status: 'landed', check: 'passed' } },
  ]);

  await succeed('wait', good);
  await succeed('land', good, '--message', '--In my words');
  expect(await succeed('land', bad, '--anyway')).toMatch(/Landed on main as \w{7}, unchecked\n$/);
  expect(log()).toEqual(['bad', '--In my words', '.husky/x']);

  const buried = await weft('land', good, '--undo');
  expect(buried).toMatchObject({ code: 1, stderr: expect.stringContaining('main has moved on') });
  expect(await json('land', hook, good, bad, '--undo')).toMatchObject(
    [bad, good, hook].map((id) => ({ id, landing: null })),
  );
  expect(git(repository, 'rev-parse', 'main')).toBe(start);
});
