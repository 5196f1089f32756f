import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from '../../../shared/errors.js';
import { SOURCE } from './source.js';
import { TESTS } from './tests.js';

export const TEST_COMMAND = 'node test/run.js';

export const COMMANDS = { check: TEST_COMMAND, copy: [] };

const FILES = {
  'README.md': `# Storefront

A small shop for Weft's demo agents to work on. It has no dependencies: run \`npm test\`.
`,
  'package.json': `{
  "name": "storefront",
  "private": true,
  "type": "module",
  "scripts": { "test": "${TEST_COMMAND}" }
}
`,
  'weft.json': `{ "check": "${TEST_COMMAND}" }\n`,
  '.gitattributes': '* text eol=lf\n',
  ...SOURCE,
  ...TESTS,
};

const GIT_COMMANDS = [
  ['init', '--initial-branch=main'],
  ['config', 'user.name', 'Weft demo'],
  ['config', 'user.email', 'demo@example.invalid'],
  ['add', '--all'],
  ['commit', '--message=Open the storefront'],
];

/** The user's own signing keys, hooks and templates have no part in the sample. */
const plainGitEnv = () => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name))),
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
});

async function git(cwd: string, args: string[]) {
  const options = { cwd, env: plainGitEnv(), windowsHide: true };
  const { stdout } = await promisify(execFile)('git', args, options).catch((cause: unknown) => {
    if (codeOf(cause) !== 'ENOENT') throw cause;
    throw new Error('The demo needs git, which was not found. Install it and try again.', {
      cause,
    });
  });
  return stdout.split('\n').filter(Boolean);
}

/** `main` until work has landed on it. After that a new branch, so that nothing is thrown away. */
export async function untouchedBranch(path: string): Promise<string> {
  const [first = ''] = await git(path, ['rev-list', '--max-parents=0', 'main', '--']);
  const list = ['branch', '--format=%(refname:short)', '--list', 'main', 'replay-*'];
  const [untouched] = await git(path, [...list, '--points-at', first]);
  if (untouched) return untouched;
  const taken = await git(path, list);
  let count = 1;
  while (taken.includes(`replay-${count}`)) count++;
  await git(path, ['branch', `replay-${count}`, first]);
  return `replay-${count}`;
}

/** Makes the sample repository unless it is there. It appears whole or not at all. */
export async function createStorefront(path: string): Promise<void> {
  if (existsSync(path)) return;
  const draft = await mkdtemp(`${path}-`);
  try {
    for (const [name, content] of Object.entries(FILES)) {
      await mkdir(dirname(join(draft, name)), { recursive: true });
      await writeFile(join(draft, name), content);
    }
    for (const args of GIT_COMMANDS) await git(draft, args);
    await rename(draft, path);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
