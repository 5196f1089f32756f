import { defineConfig } from 'vitest/config';

/** The others need a POSIX shell, `ps`, signals, or a sandbox that is ready without set-up. */
const RUN_ON_WINDOWS = [
  'test/{shared,renderer}/**/*.test.{ts,tsx}',
  'test/main/codex/{asks,form-fields,launcher,lines,rpc,shell-command}.test.ts',
  'test/main/{cli/text,client/destination,fleet/feed,fleet/one-line,host/web-server}.test.ts',
  'test/main/{git/merge-tree,store/store}.test.ts',
  'test/main/workspace/{branch-name,project-commands,replay,scrollback}.test.ts',
  'test/faults/contract.test.ts',
];

export default defineConfig({
  test: {
    include: process.platform === 'win32' ? RUN_ON_WINDOWS : ['test/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/setup.ts'],
    // Tests spend much of their time waiting for Codex and git.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
});
