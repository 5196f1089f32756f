import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readTurns, waitFor } from '../../src/main/cli/agents/lookup.js';
import { dialCommand } from '../../src/main/host/remotes/dial-command.js';
import { apiOver } from '../../src/main/client/dial.js';
import { say } from '../../src/main/demo/script.js';
import { commandLineFile, manifestPath } from '../../src/main/host/locations.js';
import { spawnWeft } from './support/doors.js';
import { expect } from './support/fixtures.js';
import { gate, isAlive, test } from './support/shell.js';

/** What sshd does with a command: a shell runs it, after whatever its start-up files print. */
const login = (banner: string, ...command: string[]): [string, ...string[]] => [
  'sh',
  '-c',
  `printf '${banner}'; exec "$@"`,
  'sh',
  ...command,
];

const connect = (file = commandLineFile()) => [process.execPath, file, 'connect'];

test('agents go on when a link over stdio drops, and a new link catches up', async ({
  newShell,
}) => {
  const { open, opened } = gate();
  const long = '你😀é '.repeat(50_000);
  const { env, repository, folder } = await newShell(async function* () {
    await opened;
    yield say(long);
  });
  const pidFile = join(folder, 'link.pid');
  const noting = ['sh', '-c', `echo $$ > '${pidFile}'; exec "$@"`, 'sh', ...connect()];
  const first = await dialCommand(login('Welcome \\377\\n{"weft": is fine here', ...noting), env);
  const api = apiOver(first);
  const { id: projectId } = await api.projects.trust({ path: repository });
  const { id } = await api.agents.create({ projectId, prompt: 'Go on' });

  process.kill(Number(readFileSync(pidFile, 'utf8')), 'SIGKILL');
  await new Promise((resolve) => first.once('close', resolve));
  open();

  const second = await dialCommand(login('', ...noting), env);
  const again = apiOver(second);
  expect(await waitFor(again, [id])).toMatchObject([{ status: 'done' }]);
  const [turn] = await readTurns(again, id);
  expect(turn!.items.map(({ text }) => text)).toEqual(['Go on', long]);
  second.close();
  await once(second, 'close');
  await expect.poll(() => isAlive(Number(readFileSync(pidFile, 'utf8')))).toBe(false);
});

test('a far side with no Weft, or another one, is named with the remedy', async ({ newShell }) => {
  const { env, folder } = await newShell(async function* () {});
  const failureOf = (command: [string, ...string[]]) => expect(dialCommand(command, env)).rejects;
  await failureOf([join(folder, 'no-ssh')]).toThrow(/no-ssh could not be started/);
  await failureOf(login('Hi', join(folder, 'weft-missing'))).toThrow(/found no Weft.*Install it/);
  await failureOf(['sh', '-c', 'echo Permission denied >&2; exit 255']).toThrow(
    /ended before Weft answered.*It said: Permission denied/,
  );

  const older = join(folder, 'older');
  cpSync(dirname(commandLineFile()), join(older, 'out/main'), { recursive: true });
  const manifest = { ...JSON.parse(readFileSync(manifestPath(), 'utf8')), version: '0.0.1' };
  writeFileSync(join(older, 'package.json'), JSON.stringify(manifest));
  const link = dialCommand(login('', ...connect(join(older, 'out/main/cli.cjs'))), env);
  await expect(link).rejects.toThrow(/reached Weft 0\.0\.1, and this is .*same version/);
  const mismatch = await spawnWeft(['ls'], env).finished;
  const pid = Number(/Weft 0\.0\.1 is running as process (\d+)/.exec(mismatch.stderr)![1]);
  process.kill(pid);
  await expect.poll(() => isAlive(pid)).toBe(false);
});
