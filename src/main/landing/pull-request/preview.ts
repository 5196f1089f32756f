import type { PushPreview } from '../../../shared/pull-request.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { nameOf } from '../../git/trees.js';
import { draftMessage } from '../queue/message.js';
import { bearsOnSetup, changesBetween, findScripts } from '../queue/scripts.js';
import type { Work } from '../queue/work.js';

const CI_SETTINGS =
  /^\.(github\/(workflows|actions)|(gitea|forgejo)\/workflows|gitlab|circleci|buildkite|woodpecker|ci)\/|(^|\/)(\.(gitlab-ci|travis|drone|woodpecker|cirrus)|(bitbucket|azure)-pipelines|\.?appveyor|action)\.ya?ml$|(^|\/)Jenkinsfile/;

/** Describes the agent's files against `pushedTree` or, with none, against its start. */
export async function describePush(
  { review, setup }: OpenFleet,
  work: Work,
  pushedTree: string | undefined,
): Promise<Omit<PushPreview, 'target'>> {
  const { git, agent, project } = work;
  const [{ tree }, commands, from] = await Promise.all([
    review.checkpoint(agent),
    setup.commandsOf(project.id),
    pushedTree ?? git.text(project.path, ['rev-parse', `${work.start}^{tree}`]),
  ]);
  const changes = await changesBetween(git, project.path, from, tree);
  const [scripts, message] = await Promise.all([
    findScripts(git, project.path, changes, commands.setup),
    draftMessage(agent, review.trackerOf(agent.id).record.turns, from),
  ]);
  const installs = changes.some((change) => bearsOnSetup(commands.setup ?? '', change));
  return {
    tree,
    isUpdate: pushedTree !== undefined,
    message,
    files: changes.length,
    scripts,
    workflows: changes.map(({ path }) => nameOf(path)).filter((path) => CI_SETTINGS.test(path)),
    setup: (installs && commands.setup) || null,
  };
}

/** Why the user has to see an update before it is pushed, if they have to. */
export function reasonToHold({ scripts, workflows, setup }: Omit<PushPreview, 'target'>) {
  if (scripts.length > 0) return 'changes hooks or install scripts';
  if (workflows.length > 0) return 'changes CI workflows';
  return setup === null ? undefined : 'changes what set-up installs';
}
