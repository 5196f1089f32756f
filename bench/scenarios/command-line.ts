import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';
import { say, type Script } from '../../src/main/demo/script.js';
import { commandLineFile } from '../../src/main/host/locations.js';
import { makeWorld, type World } from '../../test/e2e/support/app.js';
import { endProcess, spawnWeft } from '../../test/e2e/support/doors.js';
import type { Result, Scenario } from '../row.js';

type CommandLine = [string, ...string[]];

const AGENTS_LISTED = 8;

const greets: Script = async function* () {
  yield say('Hello.');
};

const weft = (...args: string[]): CommandLine => [process.execPath, commandLineFile(), ...args];

const median = (samples: number[]) => samples.toSorted((a, b) => a - b)[samples.length >> 1]!;

/** From the start of the process to its exit. */
async function time([file, ...args]: CommandLine, { env, repository }: World): Promise<number> {
  const start = performance.now();
  const [code] = await once(spawn(file, args, { env, cwd: repository, stdio: 'ignore' }), 'exit');
  if (code !== 0) throw new Error(`${[file, ...args].join(' ')} exited with ${code}.`);
  return performance.now() - start;
}

/** The two take turns, beside a running host that already has `agents` finished agents. */
async function compare(
  commands: { value: CommandLine; floor: CommandLine },
  { runs, agents }: { runs: number; agents: number },
): Promise<Result> {
  const world = await makeWorld(greets);
  const host = spawnWeft(['serve'], world.env);
  try {
    await host.url();
    for (let at = 0; at < agents; at++) await time(weft('run', '--trust', 'Greet'), world);
    const [values, floors]: [number[], number[]] = [[], []];
    for (let at = 0; at < runs; at++) {
      values.push(await time(commands.value, world));
      floors.push(await time(commands.floor, world));
    }
    return { value: median(values), floor: median(floors) };
  } finally {
    await endProcess(host.process);
    await world.remove();
  }
}

export const scenario: Scenario = ({ quick }) => [
  {
    name: 'Command line: weft ls',
    unit: 'ms',
    floorName: 'node -e 0',
    target: { times: 2.5 },
    measure: () =>
      compare(
        { value: weft('ls'), floor: [process.execPath, '-e', '0'] },
        { runs: quick ? 7 : 31, agents: quick ? 1 : AGENTS_LISTED },
      ),
  },
  {
    name: 'Command line: weft run, one short turn, host running',
    unit: 'ms',
    floorName: 'codex exec',
    target: { times: 1 },
    measure: () =>
      compare(
        {
          value: weft('run', 'Greet'),
          floor: [pinnedBinary(), 'exec', '--sandbox', 'workspace-write', 'Greet'],
        },
        { runs: quick ? 5 : 15, agents: 1 },
      ),
  },
];
