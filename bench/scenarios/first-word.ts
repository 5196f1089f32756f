import type { Locator } from '@playwright/test';
import { shows, timeToPaint } from '../measure/paint.js';
import { takeTurns } from '../measure/samples.js';
import type { Options, Scenario } from '../row.js';
import { settle } from '../subjects/browser.js';
import { playTurn, startThread, withCodex } from '../subjects/codex-alone.js';
import { answers, answerTo, withWindow } from '../subjects/weft.js';

/** Enter comes a second after the prompt, which is less than typing one takes. */
async function timeFirstWord(box: Locator, prompt: string) {
  const page = box.page();
  await box.fill(prompt);
  await settle();
  const answered = shows('[data-viewport]', answerTo(prompt));
  const delay = await timeToPaint(page, () => page.keyboard.press('Enter'), answered);
  await page.locator('article[data-status=done]').waitFor();
  return delay;
}

/** After the same pause, so that neither finds the machine warmer. */
async function timeUntil(firstWord: () => Promise<number>) {
  await settle();
  const start = performance.now();
  return (await firstWord()) - start;
}

const measureNewAgent = ({ runs, generate }: Options) =>
  withWindow(answers, ({ page, world }) => {
    const input = generate('new agent');
    const cold = () =>
      withCodex(world, async (rpc) => playTurn(rpc, await startThread(rpc, world), input.prose(8)));
    async function inWeft() {
      await page.keyboard.press('Control+i');
      const box = page.getByRole('textbox', { name: 'Prompt' });
      const delay = await timeFirstWord(box, input.prose(8));
      await page.getByRole('article').locator('[aria-haspopup=menu]').first().click();
      await page.getByRole('menuitem', { name: 'Close', exact: true }).click();
      await page.getByRole('article').waitFor({ state: 'detached' });
      return delay;
    }
    return takeTurns(runs(21), inWeft, () => timeUntil(cold));
  });

const measureFollowUp = ({ runs, generate }: Options) =>
  withWindow(answers, ({ page, world, finish }) =>
    withCodex(world, async (rpc) => {
      const input = generate('follow-up');
      const threadId = await startThread(rpc, world);
      await Promise.all([finish('Begin'), playTurn(rpc, threadId, 'Begin')]);
      return takeTurns(
        runs(21),
        () => timeFirstWord(page.getByRole('textbox', { name: 'Message' }), input.prose(8)),
        () => timeUntil(() => playTurn(rpc, threadId, input.prose(8))),
      );
    }),
  );

export const scenario: Scenario = (options) => [
  {
    name: 'New agent: Enter to first word',
    unit: 'ms',
    floorName: 'Codex alone from cold',
    target: { times: 1.1 },
    measure: () => measureNewAgent(options),
  },
  {
    name: 'Follow-up: Enter to first word',
    unit: 'ms',
    floorName: 'Codex alone',
    target: { times: 2 },
    measure: () => measureFollowUp(options),
  },
];
