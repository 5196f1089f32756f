import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { commandLineFile } from '../../src/main/host/locations.js';

const LIST_LOADED = `
process.execArgv = [];
process.on('exit', () => console.log(JSON.stringify(Object.keys(require.cache))));
require(process.argv[1]);`;

test('every command loads little code', () => {
  const output = execFileSync(process.execPath, [
    '-e',
    LIST_LOADED,
    commandLineFile(),
    '--version',
  ]);
  const files: string[] = JSON.parse(output.toString().trim().split('\n').at(-1)!);
  expect(files).toContain(commandLineFile());
  const size = files.reduce((total, file) => total + statSync(file).size, 0);
  expect(size / 1024, files.join()).toBeLessThan(400);
});
