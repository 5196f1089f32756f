import { say, type Script } from '../../src/main/demo/script.js';
import { frameTimes, lacks, shows, timeToPaint } from '../measure/paint.js';
import { repeat } from '../measure/samples.js';
import { type Options, type Row, type Scenario, shared } from '../row.js';
import { settle } from '../subjects/browser.js';
import { answerTo, tasks, withWindow } from '../subjects/weft.js';

const MAXIMIZED = 'article:has([aria-label="Back to the wall"])';

function measureTiles({ quick, runs, generate }: Options) {
  const input = generate('tiles');
  const script: Script = async function* ({ prompt }) {
    const paragraphs = Array.from({ length: 10 }, () => `**${input.word()}** ${input.prose(30)}`);
    yield say([...paragraphs, answerTo(prompt)].join('\n\n'));
  };
  return withWindow(script, async ({ page, finish }) => {
    const prompts = tasks(quick ? 2 : 8);
    for (const prompt of prompts) await finish(prompt);
    await page.getByRole('textbox', { name: 'Message' }).first().focus();
    await settle();
    const press = (keys: string, condition: string) =>
      timeToPaint(page, () => page.keyboard.press(keys), condition);
    let at = 0;
    const current = () => shows(`${MAXIMIZED} [data-viewport]`, answerTo(prompts[at]!));
    const samples = await repeat(runs(15), async () => {
      const maximize = await press('Control+e', current());
      at = (at + 1) % prompts.length;
      const next = await press('Control+]', current());
      await press('Control+e', lacks(MAXIMIZED));
      for (const prompt of prompts) await page.getByText(answerTo(prompt)).first().waitFor();
      return { maximize, next };
    });
    return { samples, floors: await frameTimes(page, runs(15)) };
  });
}

export const scenario: Scenario = (options) => {
  const tiles = shared(() => measureTiles(options));
  const rowOf = (name: string, step: 'maximize' | 'next'): Row => ({
    name,
    unit: 'ms',
    floorName: 'one frame',
    target: { times: 3 },
    async measure() {
      const { samples, floors } = await tiles();
      return { values: samples.map((sample) => sample[step]), floors };
    },
  });
  return [rowOf('Maximize a tile', 'maximize'), rowOf('Switch the maximized tile', 'next')];
};
