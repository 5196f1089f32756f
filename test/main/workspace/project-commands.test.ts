import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { proposeCommands } from '../../../src/main/workspace/proposal.js';
import { readWeftJson } from '../../../src/main/workspace/weft-json.js';
import { writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

function read(content: string | Uint8Array) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'weft.json'), content);
  return readWeftJson(folder);
}

test.each([
  '\uFEFF{\r\n"setup": "get http://x/é",\r\n"copy": [".env"]\r\n}\r\n',
  '// Ours\n{"setup": " get http://x/é ", /* one */ "copy": [".env",],}',
  '{"$schema": "x", "setup": "get http://x/é", "run": null, "check": "", "copy": ".env"}',
])('%j reads like a clean file', async (content) => {
  expect(await read(content)).toEqual({ setup: 'get http://x/é', copy: ['.env'] });
});

test.each([
  [Buffer.from('\uFEFF{}', 'utf16le'), 'Save it as UTF-8'],
  [Buffer.from('{"run": "é"}', 'latin1'), 'Save it as UTF-8'],
  ['{“setup”: “x”}', 'straight double quotes'],
  ['{"set-up": "x"}', '“set-up” is not a key'],
  ['{"setup": ["a", "b"]}', 'Join several with &&'],
  ['{"setup": "npm\u00a0ci"}', 'no-break space'],
  ['{"copy": ["a/../../b"]}', 'inside the project'],
  ['{"copy": ["C:\\\\keys"]}', 'inside the project'],
  ['{"copy": [".env.{a,b}"]}', 'has braces'],
  ['[]', 'one object'],
  [' '.repeat(70_000), 'under 64 KB'],
])('a faulty file is refused with its cause (%#)', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

const scripts = JSON.stringify({ scripts: { test: 'vitest', dev: 'vite' } });

test.each([
  [{ 'README.md': '' }, {}],
  [
    { 'package.json': scripts, 'package-lock.json': '', '.env': '', '.env.example': '' },
    { setup: 'npm ci', check: 'npm test', run: 'npm run dev', copy: ['.env'] },
  ],
  [
    { 'package.json': scripts, 'pnpm-lock.yaml': '' },
    { setup: 'pnpm install --frozen-lockfile', check: 'pnpm test', run: 'pnpm run dev' },
  ],
  [{ 'package.json': scripts }, { check: 'npm test', run: 'npm run dev' }],
  [{ 'package.json': 'broken' }, { setup: 'npm install --no-package-lock' }],
  [
    { 'pyproject.toml': 'dev = ["pytest"]', 'uv.lock': '' },
    { setup: 'uv sync --frozen', check: 'uv run pytest' },
  ],
  [
    { 'Cargo.toml': '', 'go.mod': '' },
    { setup: 'cargo fetch && go mod download', check: 'cargo test && go test ./...' },
  ],
])('proposes commands from %j', async (files, commands) => {
  const folder = scratchFolder();
  writeFiles(folder, files);
  expect(await proposeCommands(folder)).toEqual({ copy: [], ...commands });
});
