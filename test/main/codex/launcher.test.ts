import { expect, test } from 'vitest';
import { type Machine, planLaunch } from '../../../src/main/codex/launcher.js';

const BIN = 'C:\\Users\\A B & é\\npm';
const NODE = 'C:\\Program Files\\nodejs\\node.exe';
const NPM_SHIM = `SET dp0=%~dp0\r\n"%_prog%"  "%dp0%\\node_modules\\@openai\\codex\\bin\\codex.js" %*\r\n`;

const windows = (files: Record<string, string>): Machine => ({
  platform: 'win32',
  env: { Path: `.;"${BIN}";;C:\\Program Files\\nodejs`, ComSpec: 'C:\\cmd.exe' },
  exists: (path) => path in files,
  read: (path) => files[path] ?? '',
});

test('other platforms start the executable as it is', () => {
  const plan = planLaunch('codex', ['a b'], { ...windows({}), platform: 'linux' });
  expect(plan).toEqual({ file: 'codex', args: ['a b'], verbatim: false });
});

test('a program on PATH is started directly, and never one in the working directory', () => {
  const machine = windows({ 'codex.exe': '', [`${BIN}\\codex.exe`]: '', [`${BIN}\\codex`]: '' });
  const plan = planLaunch('codex', ['a & b'], machine);
  expect(plan).toEqual({ file: `${BIN}\\codex.exe`, args: ['a & b'], verbatim: false });
});

test("npm's shim is skipped for its script", () => {
  const machine = windows({ [`${BIN}\\codex.cmd`]: NPM_SHIM, [NODE]: '' });
  expect(planLaunch('codex', ['%a% & "b"'], machine)).toEqual({
    file: NODE,
    args: [`${BIN}\\node_modules\\@openai\\codex\\bin\\codex.js`, '%a% & "b"'],
    verbatim: false,
  });
});

test("pnpm's shim is too, with the Node that lies beside it", () => {
  const shim = 'node  "%~dp0\\..\\store\\codex.js" %*';
  const machine = windows({ [`${BIN}\\codex.cmd`]: shim, [`${BIN}\\node.exe`]: '', [NODE]: '' });
  expect(planLaunch(`${BIN}\\codex.cmd`, [], machine)).toMatchObject({
    file: `${BIN}\\node.exe`,
    args: ['C:\\Users\\A B & é\\store\\codex.js'],
  });
});

test('any other batch file goes through cmd.exe, with every word quoted', () => {
  const machine = windows({ [`${BIN}\\codex.cmd`]: '@real-codex %*' });
  const words = String.raw`"a&b" "" "say ""hi""" "C:\dir\\" "a\\""b" "%%cd:~,%X%%cd:~,%"`;
  const args = ['a&b', '', 'say "hi"', 'C:\\dir\\', 'a\\"b', '%X%'];
  expect(planLaunch('codex', args, machine)).toEqual({
    file: 'C:\\cmd.exe',
    args: ['/d', '/e:on', '/v:off', '/s', '/c', `""${BIN}\\codex.cmd" ${words}"`],
    verbatim: true,
  });
  expect(() => planLaunch('codex', ['a\nb'], machine)).toThrow('line break');
});

test('a name that is not on PATH counts as not installed', () => {
  expect(() => planLaunch('codex', [], windows({}))).toThrow(
    expect.objectContaining({ fault: 'not-installed' }),
  );
});
