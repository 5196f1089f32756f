import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, type Script } from '../../src/main/demo/script.js';
import { attach, type World } from './support/app.js';
import { endProcess } from './support/doors.js';
import { expect, test, tileOf } from './support/fixtures.js';
import { descendantsOf, survivorsOf } from '../support/processes.js';

const greets: Script = async function* () {
  yield say('Hello.');
};

function writeProgram(world: World, name: string, body: string) {
  const folder = join(world.folder, 'bin');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return folder;
}

test('wrong usage exits with 2, says why and starts nothing', async ({ newWorld, weft }) => {
  const { env, home, repository } = await newWorld(greets);
  const usages = {
    'There is no folder at': [join(repository, 'missing')],
    'is a file': ['serve', join(repository, 'README.md')],
    'A port is a number': ['serve', '--port', '65536'],
    'unknown option': ['--nonsense'],
    'too many arguments': ['demo', 'extra'],
  };
  for (const [message, args] of Object.entries(usages)) {
    const stderr = expect.stringContaining(message);
    expect(await weft(args, env).finished).toEqual({ code: 2, stdout: '', stderr });
  }
  expect((await weft(['--help'], env).finished).code).toBe(0);
  expect(existsSync(home)).toBe(false);
});

test('of several started on a stale socket, one hosts for all', async ({ newWorld, weft }) => {
  const { env } = await newWorld(greets);
  const killed = weft(['serve'], env);
  await killed.url();
  await endProcess(killed.process, 'SIGKILL');

  const racers = Array.from({ length: 4 }, () => weft(['serve'], env));
  const urls = await Promise.all(racers.map((racer) => racer.url()));

  expect(new Set(urls).size).toBe(1);
  await expect
    .poll(() => racers.map((racer) => String(racer.process.exitCode)).toSorted())
    .toEqual(['0', '0', '0', 'null']);
});

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  test(`${signal} ends the host after its children`, async ({ newWorld, weft }) => {
    const { env, home, repository } = await newWorld(greets);
    const server = weft(['serve'], env);
    const url = await server.url();
    const api = await attach(home);
    const { id: projectId } = await api.projects.trust({ path: repository });
    await api.agents.create({ projectId, prompt: 'Greet' });
    const children = () =>
      descendantsOf(server.process.pid!).filter(({ command }) => command.endsWith('app-server'));
    await expect.poll(children).not.toEqual([]);
    const started = children();

    server.process.kill(signal);

    expect(await server.finished).toMatchObject({ code: 0, stdout: `${url}\n` });
    expect(survivorsOf(started)).toEqual([]);
  });
}

test('closing the tab stops nothing, and a new one catches up', async ({ startApp }) => {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const app = await startApp(async function* () {
    await released;
    yield say('Said to nobody.');
  });
  const { id: projectId } = await app.trustRepository();
  const { id } = await app.api.agents.create({ projectId, prompt: 'Unwatched' });
  await expect(tileOf(app.page, 'Unwatched')).toHaveAttribute('data-status', 'working');
  const url = app.page.url();

  await app.page.goto('about:blank');
  release();
  await expect.poll(async () => (await app.fleet()).agents[id]!.status).toBe('done');
  await app.page.goto(url);

  await expect(tileOf(app.page, 'Unwatched')).toContainText('Said to nobody.');
  expect(await app.page.context().cookies()).toEqual([]);
});

const OBSTACLES = {
  'There is no display': () => ({ DISPLAY: '', WAYLAND_DISPLAY: '' }),
  'Electron is missing': (world: World) => ({ ELECTRON_OVERRIDE_DIST_PATH: world.repository }),
  'Electron quit at once': (world: World) => ({
    ELECTRON_OVERRIDE_DIST_PATH: writeProgram(world, 'electron', 'exit 127'),
  }),
};

for (const [reason, obstacle] of Object.entries(OBSTACLES)) {
  test(`"${reason}": the browser opens, with no token in its command line`, async ({
    newWorld,
    weft,
  }) => {
    test.skip(process.platform !== 'linux', 'The stand-in browser is started by xdg-open.');
    const world = await newWorld(greets);
    const record = join(world.folder, 'opened');
    const bin = writeProgram(world, 'xdg-open', `echo "$1" > '${record}'`);
    // No stand-in opens a display, so any name will do.
    const env = {
      ...world.env,
      DISPLAY: 'unused',
      ...obstacle(world),
      PATH: `${bin}:${world.env.PATH}`,
    };

    const app = weft([world.repository], env);

    const url = new URL(await app.url());
    await expect(() => expect(readFileSync(record, 'utf8')).toContain('\n')).toPass();
    const launchUrl = readFileSync(record, 'utf8').trim();
    expect(app.output.stderr).toMatch(new RegExp(`^${reason}.*, so Weft opens in the browser`));
    expect(url.searchParams.get('open')).toBe(world.repository);
    expect(launchUrl).not.toContain(url.pathname);
    expect((await fetch(launchUrl)).url).toBe(url.href);
  });
}
