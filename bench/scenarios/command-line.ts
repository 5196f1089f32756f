import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';
import { BARE_NODE, type CommandLine, timeCommand, weftCommand } from '../measure/command.js';
import { takeTurns } from '../measure/samples.js';
import type { Scenario } from '../row.js';
import { settle } from '../subjects/browser.js';
import { answers, tasks, withWeft } from '../subjects/weft.js';

/** Beside a running host that already has `agents` finished agents. */
const compare = (value: CommandLine, floor: CommandLine, runs: number, agents: number) =>
  withWeft(answers, async ({ world, store }) => {
    await store(tasks(agents));
    // What the host does after a command must not be charged to the floor.
    const timeAlone = (command: CommandLine) => settle().then(() => timeCommand(world, command));
    return takeTurns(
      runs,
      () => timeAlone(value),
      () => timeAlone(floor),
    );
  });

export const scenario: Scenario = ({ quick, runs }) => [
  {
    name: 'Command line: weft ls',
    unit: 'ms',
    floorName: 'node -e 0',
    target: { times: 2.5 },
    measure: () => compare(weftCommand('ls'), BARE_NODE, runs(21), quick ? 1 : 8),
  },
  {
    name: 'Command line: weft run, one short turn, host running',
    unit: 'ms',
    floorName: 'codex exec',
    target: { times: 1 },
    measure: () =>
      compare(
        weftCommand('run', 'Greet'),
        [pinnedBinary(), 'exec', '--sandbox', 'workspace-write', 'Greet'],
        runs(21),
        1,
      ),
  },
];
