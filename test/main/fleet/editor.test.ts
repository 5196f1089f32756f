import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { planEditor } from '../../../src/main/fleet/run/editor.js';
import { echo, testFleet } from '../../support/fleet.js';
import { writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const machine = (platform, env, ...files: string[]) => ({
  platform,
  env,
  exists: (path: string) => files.includes(path),
  read: () => '',
});

const place = { folder: '/w', file: '/w/a.ts', line: 7 };

test('finds editors where each system keeps them, and gives each its own kind of line', () => {
  const zed = '/Users/u/Applications/Zed.app/Contents/MacOS/cli';
  expect(planEditor(place, machine('darwin', { HOME: '/Users/u' }, zed))).toMatchObject({
    file: zed,
    args: ['/w', '/w/a.ts:7'],
  });
  expect(planEditor(place, machine('linux', { PATH: '/a:/b' }, '/b/idea')).args).toEqual([
    '/w',
    '--line',
    '7',
    '/w/a.ts',
  ]);
  const local = String.raw`C:\Users\A B & é\AppData\Local`;
  const code = String.raw`${local}\Programs\Microsoft VS Code\bin\code.cmd`;
  const windows = machine('win32', { LOCALAPPDATA: local }, code);
  expect(planEditor({ folder: 'C:\\w', file: 'C:\\w\\a&b.ts' }, windows).args.at(-1)).toBe(
    String.raw`""${code}" "C:\w" "--goto" "C:\w\a&b.ts:1""`,
  );
});

const found = (env) =>
  planEditor(place, machine('linux', { PATH: '/b', ...env }, '/b/code', '/b/subl')).file;

test('prefers the editor in VISUAL, and says so when there is none', () => {
  expect(found({ EDITOR: 'vim' })).toBe('/b/code');
  expect(found({ VISUAL: '/b/subl -w' })).toBe('/b/subl');
  expect(() => planEditor(place, machine('linux', { PATH: '.' }, 'code'))).toThrow(
    /No editor was found.*PATH/,
  );
});

test('opens a file of the workspace, and nothing outside it', async () => {
  const bin = scratchFolder();
  const script = '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.part" && mv "$0.part" "$0.args"\n';
  writeFiles(bin, { code: script }, 0o755);
  vi.stubEnv('PATH', bin + delimiter + process.env.PATH).stubEnv('VISUAL', 'code');
  vi.stubEnv('TERM', 'dumb');
  onTestFinished(() => void vi.unstubAllEnvs());
  const weft = await testFleet(echo, { files: { '-é $(b).md': '' } });
  const { api, agent } = weft;
  const id = await weft.finish('Edit');
  const { cwd } = agent(id);
  symlinkSync(bin, join(cwd, 'link'));
  for (const path of ['..', 'link/code', join(bin, 'code')]) {
    await expect(api.run.openInEditor({ id, path })).rejects.toThrow('outside');
  }
  await expect(api.run.openInEditor({ id, path: 'gone.ts' })).rejects.toThrow('no file “gone.ts”');
  await api.run.openInEditor({ id, path: '-é $(b).md', line: 3 });
  await expect.poll(() => existsSync(join(bin, 'code.args'))).toBe(true);
  expect(readFileSync(join(bin, 'code.args'), 'utf8')).toBe(
    `${cwd}\n--goto\n${cwd}/-é $(b).md:3\n`,
  );
});
