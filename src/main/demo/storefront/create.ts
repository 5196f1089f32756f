import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from '../../../shared/errors.js';
import { SOURCE } from './source.js';
import { TESTS } from './tests.js';

export const TEST_COMMAND = 'node test/run.js';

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

/** Makes the sample repository unless it is there. It appears whole or not at all. */
export async function createStorefront(path: string): Promise<void> {
  if (existsSync(path)) return;
  const draft = await mkdtemp(`${path}-`);
  try {
    for (const [name, content] of Object.entries(FILES)) {
      await mkdir(dirname(join(draft, name)), { recursive: true });
      await writeFile(join(draft, name), content);
    }
    const options = { cwd: draft, env: plainGitEnv(), windowsHide: true };
    for (const args of GIT_COMMANDS) {
      await promisify(execFile)('git', args, options).catch((cause: unknown) => {
        if (codeOf(cause) !== 'ENOENT') throw cause;
        throw new Error('The demo needs git, which was not found. Install it and try again.', {
          cause,
        });
      });
    }
    await rename(draft, path);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
