import type { Agent } from '../../src/shared/agent.js';
import { shows } from '../measure/paint.js';
import { answers, withWeft, withWorld } from '../subjects/weft.js';
import { type Stage, withDoors } from './stage.js';
import type { Suite } from './suite.js';

/** A wall of finished agents, each with a thread and a worktree. */
interface WallStage extends Stage {
  ids: string[];
  oldest: Agent;
}

const THREADS = '[aria-label=Threads] [role=option]';
const RESULTS = '[aria-label=Results] [role=option]';

export const manyAgents: Suite<WallStage> = {
  withStage: (size, input, work) =>
    withWorld(answers, async (world) => {
      const prompts = Array.from({ length: size.agents }, () => input.prose(3));
      const agents = await withWeft(world, ({ store }) => store(prompts));
      const ids = agents.map(({ id }) => id);
      await withDoors(world, (stage) => work({ ...stage, ids, oldest: agents[0]! }));
    }),
  features: {
    'List the agents': {
      'command line': (s) => s.timeWeft('ls'),
      MCP: (s) => s.timeCall('list_agents'),
    },
    'Read one agent of many': {
      'command line': (s) => s.timeWeft('show', s.oldest.id),
      MCP: (s) => s.timeCall('read_agent', { id: s.oldest.id }),
    },
    'Changes of one agent of many': {
      'command line': (s) => s.timeWeft('diff', s.oldest.id),
      MCP: (s) => s.timeCall('read_diff', { id: s.oldest.id }),
    },
    'Wait for all, when they have finished': {
      'command line': (s) => s.timeWeft('wait', ...s.ids),
      MCP: (s) => s.timeCall('wait_for_agents', { ids: s.ids }),
    },
    'Open the inbox': { window: (s) => s.timeKeys('Control+u', shows('[aria-label=Inbox] li')) },
    'Open the palette': { window: (s) => s.timeKeys('Control+k', shows(RESULTS)) },
    'Search the palette': {
      async window({ timeKeys, timeText, oldest: { title } }) {
        await timeKeys('Control+k', shows(RESULTS));
        return timeText(`close ${title}`, shows(`${RESULTS}:first-child`, `Close ${title}`));
      },
    },
    'Open the history': { window: (s) => s.timeKeys('Control+Shift+h', shows(THREADS)) },
    'Search the history': {
      async window({ page, timeKeys, timeText, oldest: { title } }) {
        await timeKeys('Control+Shift+h', shows(THREADS));
        await page.getByRole('combobox', { name: 'Search every thread' }).focus();
        return timeText(`Heard ${title}`, shows(`${THREADS} mark`, title));
      },
    },
    'Open the settings': {
      window: (s) => s.timeKeys('Control+,', shows('[role=dialog] [role=tab]')),
    },
    Doctor: { 'command line': (s) => s.timeWeft('doctor') },
  },
};
