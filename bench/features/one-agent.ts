import { basename } from 'node:path';
import { lacks, shows } from '../measure/paint.js';
import { time } from '../measure/samples.js';
import { openLibrary } from '../subjects/library.js';
import { type AgentStage, ASK, HANG, withOneAgent } from './one-agent-stage.js';
import {
  around,
  choose,
  closeOthers,
  closeTerminal,
  DONE,
  editByHand,
  hang,
  inSession,
  menuItem,
  openPullRequest,
  PASSED,
  promptFor,
  remove,
  restore,
  setUpEnds,
  timeAnswer,
  undoLanding,
  undoRewind,
} from './steps.js';
import type { Suite } from './suite.js';

const TERMINAL = '.xterm-rows';
const PROMPT_IS_SHOWN = `/[$#>]/.test(document.querySelector('${TERMINAL}')?.textContent ?? '')`;

export const oneAgent: Suite<AgentStage> = {
  withStage: withOneAgent,
  features: {
    // First, while the turn that changed the files is the last.
    Rewind: {
      window: around(
        ({ page }) => page.getByRole('group', { name: 'Prompt' }).last().hover(),
        (s) => s.timeClick(s.button('Rewind to here').last(), shows('article', 'Undo rewind')),
        undoRewind,
      ),
      'command line': around(
        null,
        (s) => s.timeWeft('rewind', s.id, `${s.size.turns}`),
        undoRewind,
      ),
    },
    'Show the changes': {
      window: (s) => s.timeKeys('Control+d', shows('[aria-label=Diff] [data-row]', 'export const')),
      'command line': (s) => s.timeWeft('diff', s.id),
      MCP: (s) => s.timeCall('read_diff', { id: s.id }),
    },
    'Read the thread': {
      'command line': (s) => s.timeWeft('show', s.id),
      MCP: (s) => s.timeCall('read_agent', { id: s.id, turns: Math.min(s.size.turns, 100) }),
    },
    'Find in the whole thread': {
      window: around(
        async ({ page }) => {
          await page.keyboard.press('Control+f');
          await page.locator('[aria-label=Find]:focus').waitFor();
        },
        (s) => s.timeText('Reply #1 has', shows('search output', '1 of 1')),
      ),
    },
    'Search for a file': {
      window: around(
        null,
        (s) => {
          const name = basename(s.paths.at(-1)!, '.ts');
          return s.timeText(`@${name}`, shows('[role=option]', name));
        },
        ({ page }) => page.getByLabel('Message', { exact: true }).fill(''),
      ),
    },
    'Open a terminal': {
      window: around(
        null,
        async (s) => s.timeClick(await menuItem(s, 'Open terminal'), PROMPT_IS_SHOWN),
        closeTerminal,
      ),
    },
    'Echo in a terminal': {
      window: around(
        async (s) => s.timeClick(await menuItem(s, 'Open terminal'), PROMPT_IS_SHOWN),
        (s) => s.timeKeys('%', shows(TERMINAL, '%')),
        closeTerminal,
      ),
    },
    'Run the project': {
      window: async (s) => {
        const taken = await s.timeClick(await menuItem(s, 'Run'), shows('article', 'Serving'));
        await s.api.run.end({ id: s.id });
        return taken;
      },
    },
    'Run the check': {
      window: around(editByHand, async (s) =>
        s.timeClick(await menuItem(s, 'Run the check'), shows('article', PASSED)),
      ),
      'command line': (s) => s.timeWeft('check', s.id, '--again'),
    },
    'Read the receipt': { MCP: (s) => s.timeCall('read_receipt', { id: s.id }) },
    Land: {
      window: around(
        async (s) => {
          await choose('Land…')(s);
          await s.page.getByRole('dialog').getByRole('textbox').waitFor();
        },
        (s) => {
          const land = s.page
            .getByRole('dialog')
            .getByRole('button', { name: 'Land', exact: true });
          return s.timeClick(land, shows('article', 'Landed'));
        },
        undoLanding,
      ),
      'command line': around(null, (s) => s.timeWeft('land', s.id), undoLanding),
    },
    'Send a message, to the end of its turn': {
      window: (s) => timeAnswer(s, 'Message'),
      'command line': async (s) =>
        (await s.timeWeft('send', s.id, promptFor(s))) + (await s.timeWeft('wait', s.id)),
      MCP: async (s) =>
        (await s.timeCall('message_agent', { id: s.id, prompt: promptFor(s) })) +
        (await s.timeCall('wait_for_agents', { ids: [s.id] })),
      library: (s) =>
        inSession(s, ({ playTurn, session }) => time(() => playTurn(session, promptFor(s)))),
    },
    'Allow a command, to the end of its turn': {
      window: around(
        ({ api, id }) => api.agents.send({ id, text: ASK }),
        async (s) => {
          await s.button('Allow').waitFor();
          return s.timeClick(s.button('Allow'), shows(DONE));
        },
      ),
    },
    'New agent, through set-up to the end of its turn': {
      window: around(
        ({ page }) => page.keyboard.press('Control+i'),
        (s) => timeAnswer(s, 'Prompt'),
        closeOthers,
      ),
      'command line': around(null, (s) => s.timeWeft('run', promptFor(s)), closeOthers),
      MCP: around(
        null,
        (s) =>
          time(async () => {
            const { id } = await s.call('start_agent', { prompt: promptFor(s) });
            await s.call('wait_for_agents', { ids: [id] });
          }),
        closeOthers,
      ),
    },
    'Three attempts, to the end of their turns': {
      'command line': around(
        null,
        (s) => s.timeWeft('run', '--attempts', '3', promptFor(s)),
        closeOthers,
      ),
    },
    Fork: {
      window: around(
        choose('Fork…'),
        (s) => s.timeClick(s.button('Fork'), `document.querySelectorAll('article').length === 2`),
        closeOthers,
      ),
    },
    'Resume the thread': {
      library: around(
        ({ api, id }) => api.agents.stop({ id }),
        async ({ world, until, id }) => {
          const { adapter } = await openLibrary(world);
          const { threadId, cwd: workspace } = await until(id, () => true);
          const session = { provider: 'codex', target: 'local', sessionId: threadId! } as const;
          const taken = await time(() =>
            adapter.resumeSession({ target: 'local', workspace, session }),
          );
          await adapter.closeSession({ session });
          return taken;
        },
      ),
    },
    Stop: {
      window: around(hang, (s) => s.timeKeys('Control+.', shows('article[data-status=stopped]'))),
      'command line': around(hang, (s) => s.timeWeft('stop', s.id)),
      MCP: around(hang, (s) => s.timeCall('stop_agent', { id: s.id })),
      library: (s) =>
        inSession(s, async ({ adapter, session }) => {
          let start = Number.NaN;
          for await (const { type, turnId } of adapter.runTurn({ session, prompt: HANG })) {
            if (type === 'cancelled') return performance.now() - start;
            if (type !== 'turn-started') continue;
            start = performance.now();
            await adapter.cancelTurn({ session, turnId });
          }
          throw new Error('The turn was not cancelled.');
        }),
    },
    Remove: {
      window: around(
        async (s) => {
          await choose('Remove…')(s);
          await s.page.getByRole('dialog').getByText('Run teardown first').waitFor();
        },
        (s) => s.timeClick(s.button('Remove'), lacks('[role=dialog]')),
        restore,
      ),
      'command line': around(null, (s) => s.timeWeft('rm', s.id), restore),
    },
    Restore: {
      window: around(
        async (s) => {
          await remove(s);
          await s.button('Removed').click();
          await s.button(`Restore ${s.agent.title}`).click();
        },
        (s) => s.timeClick(s.button('Restore'), shows('[data-viewport] [data-turn]')),
        setUpEnds,
      ),
      'command line': around(remove, (s) => s.timeWeft('restore', s.id, '--set-up'), setUpEnds),
    },
    // Last, since work that has a pull request lands by way of that.
    'Push to a pull request': {
      window: around(
        async (s) => {
          await openPullRequest(s);
          await editByHand(s);
          await choose('Push update…')(s);
          await s.page.getByRole('dialog').getByRole('textbox').fill('Update');
        },
        (s) => s.timeClick(s.button('Push update').last(), lacks('[role=dialog]')),
      ),
    },
  },
};
