import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir, userInfo } from 'node:os';

const TIMEOUT_MS = 5000;
const LAST_OUTPUT_MS = 200;
const MAX_KEPT_OUTPUT = 256 * 1024;

/** `printenv`, because in fish `$PATH` is a list. */
const PROBE = 'echo WEFT_PATH_BEGIN; /usr/bin/env printenv PATH; echo WEFT_PATH_END';
const ANSWER = /WEFT_PATH_BEGIN\n(.*)\nWEFT_PATH_END/;

/** The PATH that the user's shell sets up, unless it fails to say so in time. */
export async function readLoginPath(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const shell = spawn(env.SHELL || userInfo().shell || '/bin/sh', ['-i', '-l', '-c', PROBE], {
    cwd: homedir(),
    env,
    // In a group of its own, so that whatever it hangs on can be ended with it.
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(shell, 'spawn');

  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      // An interactive shell ignores SIGTERM.
      if (shell.pid) process.kill(-shell.pid, 'SIGKILL');
      finish(undefined);
    }, TIMEOUT_MS);
    const finish = (path: string | undefined) => {
      shell.stdout.destroy();
      resolve(path);
    };
    let output = '';
    shell.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output = output.slice(-MAX_KEPT_OUTPUT) + chunk;
      const path = ANSWER.exec(output)?.[1];
      if (path !== undefined) finish(path);
    });
    shell.once('exit', () => {
      clearTimeout(timer);
      // A background job may hold the pipe open for ever, so its end is not waited for.
      setTimeout(finish, LAST_OUTPUT_MS, undefined);
    });
  });
}
