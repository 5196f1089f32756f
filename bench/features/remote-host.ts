import { readFleet } from '../../src/main/cli/agents/mirror.js';
import { weftCommand } from '../measure/command.js';
import { all, shows } from '../measure/paint.js';
import { settle } from '../subjects/browser.js';
import { answers, answerTo, type Weft, withWeft, withWorld } from '../subjects/weft.js';
import { type Stage, withDoors } from './stage.js';
import type { Suite } from './suite.js';

/** A window with one agent of its own, and another host that has many. No network is between. */
interface RemoteStage extends Stage {
  command: string;
  titles: string[];
  prompt: () => string;
}

const commandFor = ({ world }: Weft) =>
  ['env', `WEFT_HOME=${world.home}`, ...weftCommand('connect')]
    .map((word) => `'${word}'`)
    .join(' ');

async function addHost({ page, command, titles, timeKeys }: RemoteStage) {
  await page.keyboard.press('Control+,');
  await page.getByRole('tab', { name: 'Hosts' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Far');
  await page.getByRole('dialog').getByLabel('Command').fill(command);
  return timeKeys('Enter', `${all('article')}.length > ${titles.length}`);
}

async function removeHosts({ api }: RemoteStage) {
  for (const { id } of (await readFleet(api)).remotes) await api.remotes.remove({ id });
}

export const remoteHost: Suite<RemoteStage> = {
  withStage: (size, input, work) =>
    withWeft(answers, async (far) => {
      const agents = await far.store(Array.from({ length: size.agents }, () => input.prose(3)));
      const titles = agents.map(({ title }) => title);
      const prompt = () => input.prose(size.promptWords);
      await withWorld(answers, (near) =>
        withDoors(near, async (stage) => {
          await stage.finish('Near');
          await work({ ...stage, command: commandFor(far), titles, prompt });
        }),
      );
    }),
  features: {
    'Add a remote host, to its tiles': {
      window: (s) => addHost(s).finally(() => removeHosts(s)),
    },
    'Message a remote agent, to the end of its turn': {
      async window(s) {
        await s.api.remotes.add({ name: 'Far', command: s.command });
        const tile = s.page.getByRole('article', { name: s.titles[0] });
        await tile.press('Control+e');
        const prompt = s.prompt();
        await tile.getByRole('textbox', { name: 'Message' }).fill(prompt);
        await settle();
        const answered = shows('article[data-status=done] [data-viewport]', answerTo(prompt));
        return s.timeKeys('Enter', answered).finally(() => removeHosts(s));
      },
    },
  },
};
