import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadEnvironment } from '../../../src/main/workspace/environment.js';
import { isAlive } from '../../support/fake-scenario.js';
import { writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const desktopEnv = (profile: string) => {
  const HOME = scratchFolder();
  writeFiles(HOME, { '.bash_profile': profile });
  return { HOME, SHELL: '/bin/bash', PATH: '/usr/bin:/bin:/from-desktop' };
};

test("drops Electron's variables and those that tie git to one repository", async () => {
  const own = {
    TERM: 'xterm',
    GIT_SSH_COMMAND: 'ssh -4',
    NODE: 'mine',
    npm_config_prefix: '/mine',
  };
  const inherited = { ELECTRON_RUN_AS_NODE: '1', GIT_DIR: '/x/.git', GIT_INDEX_FILE: 'index' };
  expect(await loadEnvironment({ ...own, ...inherited })).toEqual(own);
});

describe.skipIf(process.platform === 'win32')('on macOS and Linux', () => {
  test('undoes a real `npm start`, and keeps what the user set', async () => {
    const folder = scratchFolder();
    const scripts = { start: 'node -p "JSON.stringify(process.env)"' };
    writeFiles(folder, { 'package.json': JSON.stringify({ name: 'app', scripts }) });
    const { PATH } = await loadEnvironment({ ...process.env, TERM: 'xterm' });
    const own = {
      HOME: folder,
      TERM: 'xterm',
      PATH: `/mine/node_modules/.bin:${PATH}`,
      NPM_TOKEN: 'made-up',
      npm_config_update_notifier: 'false',
      npm_config_globalconfig: join(folder, 'my-npmrc'),
      npm_config_cache: join(folder, 'my-cache'),
    };
    const started = JSON.parse(
      execSync('npm start --silent', { cwd: folder, env: own, encoding: 'utf8' }),
    );
    expect(started.PATH).toContain(folder);

    const env = await loadEnvironment(started);
    expect(env).toMatchObject(own);
    expect(
      Object.keys(env).filter((name) => /^(npm_|INIT_CWD)/.test(name) && !(name in own)),
    ).toEqual([]);
  });

  test('a desktop start gets the login PATH, past a banner and a prompt for input', async () => {
    const base = desktopEnv(
      'printf "Welcome\\nPATH=/wrong"; read answer; export PATH="/my tools:/usr/bin"',
    );
    expect((await loadEnvironment(base)).PATH).toBe('/my tools:/usr/bin:/bin:/from-desktop');
    expect((await loadEnvironment({ ...base, TERM: 'xterm' })).PATH).toBe(base.PATH);
  });

  test('a shell that is missing or exits early leaves the PATH as it was', async () => {
    const base = desktopEnv('exit 1');
    expect(await loadEnvironment(base)).toEqual(base);
    expect((await loadEnvironment({ ...base, SHELL: '/no/such/shell' })).PATH).toBe(base.PATH);
  });

  test('a shell that hangs is ended', async () => {
    const env = desktopEnv('echo $$ > "$HOME/pid"; trap "" TERM HUP; sleep 600');
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const loading = loadEnvironment(env);
    const pidFile = join(env.HOME, 'pid');
    const pid = () => (existsSync(pidFile) ? Number(readFileSync(pidFile, 'utf8')) : 0);
    while (pid() === 0) await setImmediate();
    vi.runOnlyPendingTimers();
    vi.useRealTimers();
    expect(await loading).toEqual(env);
    await expect.poll(() => isAlive(pid())).toBe(false);
  });
});
