import { takeTurns, time } from '../measure/samples.js';
import type { Scenario } from '../row.js';
import { playTurn, startThread, withCodex } from '../subjects/codex-alone.js';
import { openLibrary } from '../subjects/library.js';
import { answers, withWorld } from '../subjects/weft.js';

export const scenario: Scenario = ({ runs }) => [
  {
    name: 'Library: open, one turn, close',
    unit: 'ms',
    floorName: 'Codex alone',
    target: { times: 1.1 },
    measure: () =>
      withWorld(answers, async (world) => {
        const library = await openLibrary(world);
        async function throughLibrary() {
          const session = await library.adapter.openSession(library.place);
          await library.playTurn(session, 'Greet');
          await library.adapter.closeSession({ session });
        }
        const alone = () =>
          withCodex(world, async (rpc) => playTurn(rpc, await startThread(rpc, world), 'Greet'));
        // The first Codex in a home has to set it up.
        await alone();
        return takeTurns(
          runs(11),
          () => time(throughLibrary),
          () => time(alone),
        );
      }),
  },
];
