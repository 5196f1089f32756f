import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { ManagedAgent } from '../../src/main/fleet/agent.js';
import { type LandingFleet, openLandingFleet } from '../../src/main/landing/landing-fleet.js';
import type { World } from '../../test/e2e/support/app.js';
import { commitFiles } from '../../test/support/repository.js';
import { takeTurns, time } from '../measure/samples.js';
import type { Scenario } from '../row.js';
import { answers, tasks, withWorld } from '../subjects/weft.js';

const AGENTS = 16;
const LINES_EACH = 10;

/** Every agent edits its own part of one file, so that each merge has lines to compare. */
const sharedFile = (part: number, word: string) => ({
  'src/shared.ts': Array.from(
    { length: (AGENTS + 1) * LINES_EACH },
    (_, at) => `export const value${at} = '${at === part * LINES_EACH ? word : ''}';\n`,
  ).join(''),
});

async function forecastFor({ state }: ManagedAgent, tree: string | undefined) {
  while (state.facts.forecast?.tree !== tree || state.facts.forecast?.isStale) {
    await once(state, 'change');
  }
  const { failure, conflicts } = state.facts.forecast ?? {};
  if (failure || conflicts?.length) throw new Error(failure ?? 'A conflict was forecast.');
}

/** The base has moved on since the agents began, which is the forecast's slower case. */
async function measure({ repository, env }: World, fleet: LandingFleet, runs: number) {
  const others = tasks(200).map((text, at) => [`src/${at % 10}/${at}.ts`, text] as const);
  commitFiles(repository, { ...Object.fromEntries(others), ...sharedFile(0, '') });
  const { id: projectId } = await fleet.projects.trust(repository);
  const agents = await Promise.all(
    tasks(AGENTS).map((title) => fleet.agents.add({ projectId, title, worktree: true })),
  );
  const edit = (agent: ManagedAgent, word: string) =>
    commitFiles(agent.state.view.cwd, sharedFile(agents.indexOf(agent), word));
  const base = commitFiles(repository, sharedFile(AGENTS, 'base'));
  const [, ...commits] = agents.map((agent) => edit(agent, 'first'));
  for (const agent of agents) await forecastFor(agent, (await fleet.review.checkpoint(agent)).tree);

  const changing = agents[0]!;
  let commit = '';
  async function forecast() {
    commit = edit(changing, `after ${commit}`);
    const checkpoint = fleet.review.checkpoint(changing);
    const [, tree] = (await once(fleet.review, 'tree')) as [ManagedAgent, string];
    return time(() => forecastFor(changing, tree)).finally(() => checkpoint);
  }
  function mergeEach() {
    for (const other of [base, ...commits]) {
      const args = ['merge-tree', '--write-tree', commit, other];
      const { status } = spawnSync('git', args, { cwd: repository, env });
      if (status !== 0) throw new Error('The floor’s merge failed.');
    }
  }
  return takeTurns(runs, forecast, () => time(mergeEach));
}

export const scenario: Scenario = ({ runs }) => [
  {
    name: 'Forecast after one of 16 agents changes',
    unit: 'ms',
    floorName: '16 × git merge-tree',
    target: { times: 1.5 },
    measure: () =>
      withWorld(answers, async (world) => {
        const { home, env } = world;
        const fleet = await openLandingFleet({ home, runFolder: join(home, 'run'), env });
        return measure(world, fleet, runs(15)).finally(() => fleet.close());
      }),
  },
];
