import { spawn as spawnOnTerminal } from '@lydell/node-pty';
import { dial } from '../../../src/main/client/dial.js';
import { commandLineFile } from '../../../src/main/host/locations.js';
import type { makeWorld, World } from './app.js';
import { endProcess, spawnWeft } from './doors.js';
import { test as base, expect } from './fixtures.js';
import { survivorsOf } from '../../support/processes.js';

export const isAlive = (pid: number) => survivorsOf([{ pid, parent: 0, command: '' }]).length > 0;

/** The process that hosts a scratch data folder, if one does. */
export async function hostOf({ home }: World) {
  const link = await dial(home, 'local');
  link?.close();
  return link?.greeting.pid;
}

/** The built `weft` command, typed in a world's repository. */
function openShell(world: World, cleanUps: (() => unknown)[]) {
  function start(...args: string[]) {
    const command = spawnWeft(args, world.env, world.repository);
    cleanUps.push(() => endProcess(command.process));
    return command;
  }

  async function succeed(...args: string[]) {
    const { code, stdout, stderr } = await start(...args).finished;
    expect(code, stderr).toBe(0);
    return stdout;
  }

  function onTerminal(...args: string[]) {
    const pty = spawnOnTerminal(process.execPath, [commandLineFile(), ...args], {
      cwd: world.repository,
      env: { ...world.env, TERM: 'xterm-256color', FORCE_COLOR: '1', NO_COLOR: '' },
      cols: 200,
    });
    let [screen, read, hasExited] = ['', 0, false];
    pty.onData((data) => (screen += data));
    pty.onExit(() => (hasExited = true));
    cleanUps.push(() => hasExited || pty.kill());
    /** Waits for `text` after whatever was last waited for. */
    async function shows(text: string) {
      await expect.poll(() => screen.slice(read), { intervals: [20] }).toContain(text);
      read = screen.indexOf(text, read) + text.length;
    }
    return {
      shows,
      screen: () => screen,
      type: (keys: string) => pty.write(keys),
      async answer(question: string, line: string) {
        await shows(question);
        pty.write(`${line}\r`);
      },
      exitCode: new Promise((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode))),
    };
  }

  return {
    ...world,
    start,
    succeed,
    onTerminal,
    weft: (...args: string[]) => start(...args).finished,
    json: async (...args: string[]) => JSON.parse(await succeed(...args, '--json')),
    detach: async (...args: string[]) =>
      (await succeed('run', '--trust', '--detach', ...args)).trim(),
  };
}

type NewShell = (...args: Parameters<typeof makeWorld>) => Promise<ReturnType<typeof openShell>>;

export const test = base.extend<{ newShell: NewShell }>({
  async newShell({ newWorld }, provide) {
    const cleanUps: (() => unknown)[] = [];
    await provide(async (...args) => {
      const world = await newWorld(...args);
      cleanUps.push(async () => {
        const pid = await hostOf(world);
        if (pid === undefined) return;
        process.kill(pid);
        await expect.poll(() => isAlive(pid), { intervals: [20] }).toBe(false);
      });
      return openShell(world, cleanUps);
    });
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  },
});

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
