import { expect, test } from 'vitest';
import { Terminal } from '../../../src/main/workspace/terminal.js';
import { scratchFolder } from '../../support/scripted-codex.js';

async function printAndExit() {
  const env = { SHELL: '/bin/sh', PATH: process.env.PATH };
  const terminal = new Terminal({ cwd: scratchFolder(), env, columns: 80, rows: 24 });
  terminal.write('seq 3000; exit\r');
  const pieces = [await terminal.output.read(0)];
  while (!pieces.at(-1)!.isLast) pieces.push(await terminal.output.read(pieces.at(-1)!.next));
  return pieces.map(({ text }) => text).join('');
}

test('all that a shell prints before it exits is shown', async () => {
  for (const output of await Promise.all(Array.from({ length: 8 }, printAndExit))) {
    expect(output.slice(-100)).toContain('2999\r\n3000');
  }
});
