import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { commandLineFile } from '../../src/main/host/locations.js';
import { echo } from './agents.js';
import { expect, test } from './support/fixtures.js';

const LIST_LOADED = `
process.on('exit', () => {
  console.log(JSON.stringify([Object.keys(require.cache), process.moduleLoadList]));
});
process.execArgv = [];
require(process.argv[1]);`;

test('a command loads little code', async ({ startApp }) => {
  const { env } = (await startApp(echo)).world;
  const args = ['-e', LIST_LOADED, commandLineFile(), 'ls'];
  const output = execFileSync(process.execPath, args, { env, stdio: 'pipe' }).toString();
  const [files, builtIns]: [string[], string[]] = JSON.parse(output.trim().split('\n').at(-1)!);
  expect(files).toContain(commandLineFile());
  const size = files.reduce((total, file) => total + statSync(file).size, 0);
  expect(size / 1024, files.join()).toBeLessThan(400);
  expect(builtIns).toContain('NativeModule net');
  expect(builtIns.join()).not.toMatch(/undici|NativeModule (http|tls|crypto)\b/);
});
