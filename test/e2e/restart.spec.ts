import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, runOutsideSandbox, say, type Script } from '../../src/main/demo/script.js';
import { expect, test, tileOf } from './support/fixtures.js';
import { descendantsOf, survivorsOf } from '../support/processes.js';

const FINISHED = ['Approved', 'Denied', 'Quick'];
const CUT_OFF = ['Running', 'Talking one', 'Talking two', 'Talking three'];
const TITLES = ['Approved', 'Denied', 'Stopped', 'Quick', ...CUT_OFF];

/** Runs until the test makes the file `go`, and would then leave a marker. */
const waitingCommand = (title: string) =>
  `until [ -e go ]; do sleep 0.1; done; touch marker # ${title} command`;

async function* sentence(until: Promise<unknown>, start: string, end: string) {
  yield start;
  await until;
  yield end;
}

/** Every agent begins a sentence, and none ends it before `released` settles. */
const scriptOf = (released: Promise<void>): Script =>
  async function* ({ prompt, prompts, signal }) {
    if (prompts.length > 1) {
      yield say(`I remember the task ${prompts[0]}.`);
      return;
    }
    const hungUp = once(signal, 'abort');
    yield say(sentence(released, `${prompt} has begun`, ' and goes on.'));
    if (prompt === 'Approved' || prompt === 'Denied') {
      yield runOutsideSandbox('touch ../outside-$WEFT_AGENT_ID', 'It writes outside.');
    } else if (prompt === 'Stopped' || prompt === 'Running') {
      yield run(waitingCommand(prompt), { yield_time_ms: 30_000 });
    }
    yield say(FINISHED.includes(prompt) ? 'All done.' : sentence(hungUp, 'Still busy', '.'));
  };

for (const door of ['chromium', 'electron'] as const) {
  test.describe(door, () => {
    test.use({ door });

    test('eight agents are steered, killed with the app, and continue', async ({ startApp }) => {
      let release!: () => void;
      const app = await startApp(scriptOf(new Promise((resolve) => (release = resolve))));
      await app.trustRepository();

      const tile = (title: string) => tileOf(app.page, title);
      const box = (title: string) => tile(title).getByRole('textbox', { name: 'Message' });
      const press = (title: string, name: string) =>
        tile(title).getByRole('button', { name, exact: true }).click();
      const expectStatus = async (titles: string[], status: string) => {
        for (const title of titles)
          await expect(tile(title)).toHaveAttribute('data-status', status);
      };
      const expectOrder = (titles: string[]) =>
        expect(app.page.getByRole('article').getByRole('heading')).toHaveText(titles);
      const agent = async (title: string) =>
        Object.values((await app.fleet()).agents).find((each) => each.title === title)!;
      const commandsOf = (title: string) =>
        descendantsOf(app.pid).filter(({ command }) => command.includes(`# ${title} command`));
      const wroteOutside = async (title: string) => {
        const { id, cwd } = await agent(title);
        return existsSync(join(cwd, '..', `outside-${id}`));
      };
      const order = ['Denied', 'Approved', ...TITLES.slice(2)];

      await test.step('eight agents stream at once', async () => {
        for (const title of TITLES) {
          await app.page.getByRole('button', { name: 'New agent' }).first().click();
          const dialog = app.page.getByRole('dialog');
          await dialog.getByRole('textbox', { name: 'Prompt' }).fill(title);
          await dialog.getByRole('button', { name: 'Start' }).click();
          await expect(tile(title)).toBeVisible();
        }
        for (const title of TITLES) await expect(tile(title)).toContainText(`${title} has begun`);
        await expectStatus(TITLES, 'working');
        await expectOrder(TITLES);
        release();
      });

      await test.step('one is approved and one denied', async () => {
        await expectStatus(['Approved', 'Denied'], 'needs-you');
        expect(await wroteOutside('Approved')).toBe(false);
        await press('Approved', 'Allow');
        await press('Denied', 'Deny');
        await expectStatus(FINISHED, 'done');
        expect(await wroteOutside('Approved')).toBe(true);
        expect(await wroteOutside('Denied')).toBe(false);
      });

      await test.step('one is stopped in the middle of a command', async () => {
        await expect.poll(() => commandsOf('Stopped')).not.toEqual([]);
        const command = commandsOf('Stopped');
        await press('Stopped', 'Stop');
        await expectStatus(['Stopped'], 'stopped');
        expect(survivorsOf(command)).toEqual([]);
        writeFileSync(join((await agent('Stopped')).cwd, 'go'), '');
      });

      await test.step('a tile is moved and a draft typed', async () => {
        await press('Denied', 'More');
        await app.page.getByRole('menuitem', { name: 'Move earlier' }).click();
        await expectOrder(order);
        await box('Quick').fill('Half a thought');
        await expect.poll(() => app.hasStored('Half a thought')).toBe(true);
      });

      await test.step('SIGKILL leaves no process behind', async () => {
        await expect.poll(() => commandsOf('Running')).not.toEqual([]);
        await expectStatus(CUT_OFF, 'working');
        const { cwd } = await agent('Running');
        const processes = descendantsOf(app.pid);
        await app.kill();
        await expect.poll(() => survivorsOf(processes)).toEqual([]);
        writeFileSync(join(cwd, 'go'), '');
      });

      await test.step('all eight are back, with history, order and draft', async () => {
        await app.start();
        await expectOrder(order);
        await expectStatus(FINISHED, 'done');
        await expectStatus(['Stopped'], 'stopped');
        await expectStatus(CUT_OFF, 'interrupted');
        for (const title of TITLES) {
          await expect(tile(title)).toContainText(`${title} has begun and goes on.`);
        }
        await expect(box('Quick')).toHaveValue('Half a thought');
      });

      await test.step('each continues with its earlier context', async () => {
        for (const title of ['Stopped', ...CUT_OFF]) await press(title, 'Continue');
        for (const title of FINISHED) {
          await box(title).fill('What was your task?');
          await box(title).press('Enter');
        }
        for (const title of TITLES) {
          await expect(tile(title)).toContainText(`I remember the task ${title}.`);
        }
        await expectStatus(TITLES, 'done');
        for (const title of ['Stopped', 'Running']) {
          expect(existsSync(join((await agent(title)).cwd, 'marker'))).toBe(false);
        }
      });
    });
  });
}
