import { shows, timeToPaint } from '../measure/paint.js';
import { takeTurns, time } from '../measure/samples.js';
import type { Options, Row, Scenario } from '../row.js';
import { withCodex } from '../subjects/codex-alone.js';
import { storeLongThread, withEarlierTurns } from '../subjects/long-thread.js';
import { answers, answerTo, withWindow, withWorld } from '../subjects/weft.js';

const measureOpening = (turns: number, { runs, generate }: Options) =>
  withWorld(withEarlierTurns(generate('thread').prose(3), answers), async (world) => {
    const id = await storeLongThread(world, turns);
    return withWindow(world, async ({ api, page, reaches }) => {
      await api.agents.send({ id, text: 'Last' });
      const threadId = (await reaches(id, 'done')).threadId!;
      async function reopen() {
        await api.agents.close({ id });
        await page.getByRole('article').waitFor({ state: 'detached' });
        const lastTurn = shows('[data-viewport]', answerTo('Last'));
        return timeToPaint(page, () => api.agents.reopen({ id }), lastTurn);
      }
      const lastTen = { threadId, limit: 10, itemsView: 'full' } as const;
      return withCodex(world, (rpc) =>
        takeTurns(runs(15), reopen, () => time(() => rpc.request('thread/turns/list', lastTen))),
      );
    });
  });

export const scenario: Scenario = (options) =>
  [300, 3000].map((turns): Row => ({
    name: `Open a thread of ${turns.toLocaleString('en-US')} turns`,
    unit: 'ms',
    floorName: 'Codex’s last 10 turns',
    target: { times: 5 },
    measure: () => measureOpening(options.quick ? turns / 100 : turns, options),
  }));
