import type { LandingPreview } from '../../../shared/landing.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { treeOf } from '../../git/known-trees.js';
import { draftMessage } from './message.js';
import { bearsOnSetup, changesBetween, findScripts } from './scripts.js';
import type { Work } from './work.js';

/** What an agent's files change of the tree `since` or, with none, of its start. */
export async function describeWork({ review, setup }: OpenFleet, work: Work, since?: string) {
  const { git, agent, project, start } = work;
  const [{ tree }, commands, from] = await Promise.all([
    review.checkpoint(agent),
    setup.commandsOf(project.id),
    since ?? treeOf(git, project.path, start),
  ]);
  const changes = await changesBetween(git, project.path, from, tree);
  const turns = await review.trackerOf(agent.id).turns();
  const [scripts, message] = await Promise.all([
    findScripts(git, project.path, changes, commands.setup),
    draftMessage(agent, turns, from),
  ]);
  const installs = changes.some((change) => bearsOnSetup(commands.setup ?? '', change));
  const setupToRun = (installs && commands.setup) || null;
  const summary = { tree, message, files: changes.length, scripts, setup: setupToRun };
  return { summary, changes, commands };
}

export async function previewLanding(fleet: OpenFleet, work: Work): Promise<LandingPreview> {
  const [{ summary, commands }, base] = await Promise.all([describeWork(fleet, work), work.base()]);
  return { ...summary, branch: base.name, check: commands.check ?? null };
}
