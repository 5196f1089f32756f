import type { PushPreview } from '../../../shared/pull-request.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { nameOf } from '../../git/trees.js';
import { describeWork } from '../queue/preview.js';
import type { Work } from '../queue/work.js';

const CI_SETTINGS =
  /^\.(github\/(workflows|actions)|(gitea|forgejo)\/workflows|gitlab|circleci|buildkite|woodpecker|ci)\/|(^|\/)(\.(gitlab-ci|travis|drone|woodpecker|cirrus)|(bitbucket|azure)-pipelines|\.?appveyor|action)\.ya?ml$|(^|\/)Jenkinsfile/;

/** Describes the agent's files against `pushedTree` or, with none, against its start. */
export async function describePush(
  fleet: OpenFleet,
  work: Work,
  pushedTree: string | undefined,
): Promise<Omit<PushPreview, 'target'>> {
  const { summary, changes } = await describeWork(fleet, work, pushedTree);
  const workflows = changes
    .map(({ path }) => nameOf(path))
    .filter((path) => CI_SETTINGS.test(path));
  return { ...summary, isUpdate: pushedTree !== undefined, workflows };
}

/** Why the user has to see an update before it is pushed, if they have to. */
export function reasonToHold({ scripts, workflows, setup }: Omit<PushPreview, 'target'>) {
  if (scripts.length > 0) return 'changes hooks or install scripts';
  if (workflows.length > 0) return 'changes CI workflows';
  return setup === null ? undefined : 'changes what set-up installs';
}
