import { ignoreRefusal } from '../../git/git.js';
import { treeOf } from '../../git/known-trees.js';
import { mergeTrees } from '../../git/merge-tree.js';
import type { ForgeState } from '../../../shared/pull-request.js';
import type { Work } from '../queue/work.js';
import type { Gh } from './gh.js';
import type { PullRequestRecord, Push } from './record.js';
import type { Remote } from './remote.js';

export const NO_CI = { ci: null, failedChecks: [] } satisfies Partial<ForgeState>;

/** An update may have been pushed just after the merge. A head unknown here is someone's addition. */
async function lastPushIn(head: string, { git, project }: Work, record: PullRequestRecord) {
  const query = ['rev-list', record.last.commit, '--not', head, '--'];
  const unmerged = (await git.text(project.path, query).catch(ignoreRefusal)) ?? '';
  return [...record.earlier, record.last].findLast(({ commit }) => !unmerged.includes(commit));
}

/** However it was merged, that work is no longer the agent's to land. */
async function countAsLanded(work: Work, push: Push | undefined) {
  if (push?.start === work.start) await work.moveStart(push.tree);
}

/** Goes by content, in the remote's base as it was last fetched. */
async function isInBase({ git, project }: Work, remote: Remote, record: PullRequestRecord) {
  const tip = await remote.tipOf(record.base);
  const sides = { base: record.footing.anchor, ours: tip, theirs: record.last.commit };
  const [{ isClean, tree }, tipTree] = await Promise.all([
    mergeTrees(git, project.path, sides),
    treeOf(git, project.path, tip),
  ]);
  return isClean && tree === tipTree;
}

/** Finds out what has become of a pull request, and lets the agent follow a merge. */
export async function readStatus(
  { work, gh, remote }: { work: Work; gh: Gh; remote: Remote },
  record: PullRequestRecord,
  { fetches }: { fetches: boolean },
): Promise<ForgeState> {
  const { forge, base, earlier, last } = record;
  if (forge.status === 'pushed' || forge.url === null) {
    if (fetches) await remote.fetch(base);
    if (!(await isInBase(work, remote, record))) return forge;
    await countAsLanded(work, last);
    return { ...forge, status: 'merged', url: null };
  }
  const { head, ...state } = await gh.view(forge.url);
  if (state.status === 'merged') {
    // The merge stands whether or not the forecast gets to see it yet.
    await remote.fetch(base).catch(() => {});
    await countAsLanded(work, await lastPushIn(head, work, record));
  }
  const isOutdated = head !== last.commit && earlier.some(({ commit }) => commit === head);
  return isOutdated ? { ...state, ...NO_CI } : state;
}
