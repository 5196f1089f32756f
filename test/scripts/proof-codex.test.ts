import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addFile, say, type Script } from '../../src/main/demo/script.js';
import { scratchFolder, scriptedCodex } from '../support/scripted-codex.js';

/** Writes the program for each turn. A thread that was not resumed would get the first again. */
const writing = (...programs: string[]): Script =>
  async function* ({ prompts }) {
    yield addFile('hello.mjs', programs[prompts.length - 1] ?? '');
    yield say('SECRET');
  };

const printing = (text: string) => `console.log('${text}');`;

async function prove(script: Script, args = ['--model', 'gpt-6-luna']) {
  const { folder, env } = await scriptedCodex(script, {
    config: 'sandbox_mode = "danger-full-access"',
  });
  const temp = join(folder, 'temp');
  mkdirSync(temp);
  const result = await new Promise<{ code: unknown; output: string }>((resolve) => {
    execFile(
      process.execPath,
      ['--import', 'tsx', 'scripts/proof-codex.ts', ...args],
      { env: { ...process.env, ...env, TMPDIR: temp } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    );
  });
  expect(readdirSync(temp).filter((name) => name.startsWith('weft-proof'))).toEqual([]);
  expect(result.output).not.toContain('SECRET');
  return result;
}

test('passes when both programs print the right line', async () => {
  const { code, output } = await prove(writing(printing('hello world'), printing('hello Codex')));
  expect(output).toMatch(
    /Opened thread (\S+)[^]*"hello world"\nClosed[^]*Resumed thread \1[^]*"hello Codex"[^]*passed/,
  );
  expect(code).toBe(0);
});

test('fails when the changed program prints something else', async () => {
  const { code, output } = await prove(writing(printing('hello world'), printing('SECRET')));
  expect(output).toContain('Proof failed: hello.mjs did not print "hello Codex".');
  expect(code).toBe(1);
});

test("runs the program in the sandbox, whatever the user's config allows", async () => {
  const marker = join(scratchFolder(), 'marker');
  const write = `(await import('node:fs')).writeFileSync(${JSON.stringify(marker)}, '');`;
  const { output } = await prove(writing(printing('hello world') + write));
  expect(output).toContain('Proof failed: hello.mjs exited with code 1.');
  expect(existsSync(marker)).toBe(false);
});

test('needs a model', async () => {
  expect(await prove(writing(), [])).toEqual({ code: 2, output: expect.stringContaining('Usage') });
});
