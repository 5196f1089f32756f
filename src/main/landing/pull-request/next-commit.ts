import { nameSome } from '../../../shared/words.js';
import { mergeBase } from '../../git/branches.js';
import { treeOf } from '../../git/known-trees.js';
import { mergeTrees } from '../../git/merge-tree.js';
import { nameOf } from '../../git/trees.js';
import type { Draft } from '../queue/landing-worktree.js';
import { changesBetween } from '../queue/scripts.js';
import type { Work } from '../queue/work.js';
import type { Footing, PullRequestRecord } from './record.js';
import type { Remote } from './remote.js';

export interface NextCommit {
  branch: string;
  footing: Footing;
  /** What the remote's branch is to follow. Its own tip, if it has one. */
  parent: string;
  /** Null if the branch has all the work already. */
  draft: Omit<Draft, 'message'> | null;
}

interface Aim {
  work: Work;
  remote: Remote;
  base: string;
  /** The agent's files. */
  tree: string;
}

const where = (files: string[]) => (files.length > 0 ? ` in ${nameSome(files)}` : '');

const unpublished = ({ remote, base }: Aim, files: string[]) =>
  new Error(
    `The work builds on changes${where(files)} that ${remote.name}/${base} lacks. Commit and push those first.`,
  );

/**
 * Puts the work alone on the first published commit that takes it, so that neither the user's
 * unpushed commits nor the uncommitted changes that the agent began with are pushed along.
 */
async function putOnBase(aim: Aim, anchors: (string | undefined)[]) {
  let conflicts: string[] = [];
  for (const anchor of new Set(anchors)) {
    if (!anchor) continue;
    const merge = await aim.work.mergeInto(anchor, aim.tree);
    if (merge.isClean) return { anchor, own: merge.tree };
    ({ conflicts } = merge);
  }
  throw unpublished(aim, conflicts);
}

/** Work that has been landed here counts as the base's, so an update would take it back out. */
async function requireStartPublished(
  aim: Aim,
  { footing, last }: PullRequestRecord,
  baseTip: string,
) {
  const { git, project, start } = aim.work;
  if ((await mergeBase(git, project.path, start, baseTip)) === start) return;
  const changed = async (from: string, to: string) =>
    new Set((await changesBetween(git, project.path, from, to)).map(({ path }) => nameOf(path)));
  const [pushed, gained, lacking] = await Promise.all([
    changed(footing.anchor, footing.own),
    changed(last.start, start),
    changed(baseTip, start),
  ]);
  const files = [...pushed].filter((path) => gained.has(path) && lacking.has(path));
  if (files.length > 0) throw unpublished(aim, files);
}

async function beginBranch(aim: Aim, baseTip: string, branch: string): Promise<NextCommit> {
  const { work, remote, base } = aim;
  const fork = await mergeBase(work.git, work.project.path, baseTip, work.start);
  const { anchor, own } = await putOnBase(aim, [baseTip, fork]);
  if (own === (await treeOf(work.git, work.project.path, anchor))) {
    throw new Error(`${remote.name}/${base} has all of this work already.`);
  }
  const footing = { anchor, own, isShared: false };
  return { branch, footing, parent: anchor, draft: { tree: own, parents: [anchor] } };
}

/** Adds to the branch as it is on the remote, and keeps whatever others have pushed to it. */
async function continueBranch(
  aim: Aim,
  { branch, tip, before }: { branch: string; tip: string; before: Footing },
  anchors: string[],
): Promise<NextCommit> {
  const { work, remote } = aim;
  const { git, project } = work;
  const { anchor, own } = await putOnBase(aim, anchors);
  const merge = before.isShared
    ? await mergeTrees(git, project.path, { base: before.own, ours: tip, theirs: own })
    : { tree: own, isClean: true, conflicts: [] };
  if (!merge.isClean) {
    throw new Error(
      `Other commits on ${remote.name}/${branch} conflict with this update${where(merge.conflicts)}. Make the agent’s lines agree with theirs, then push again.`,
    );
  }
  const hasAnchor = (await mergeBase(git, project.path, tip, anchor)) === anchor;
  const isSame =
    hasAnchor && (own === before.own || merge.tree === (await treeOf(git, project.path, tip)));
  const parents: Draft['parents'] = hasAnchor ? [tip] : [tip, anchor];
  const draft = isSame ? null : { tree: merge.tree, parents };
  return { branch, footing: { ...before, anchor, own }, parent: tip, draft };
}

/** A branch that the agent took over may be on the remote already, with a history to keep. */
async function continueTakenOver(aim: Aim, baseTip: string, branch: string) {
  const { git, project } = aim.work;
  const tip = await aim.remote.fetch(branch);
  const [anchor, own] = await Promise.all([
    mergeBase(git, project.path, tip, baseTip),
    mergeBase(git, project.path, tip, `refs/heads/${branch}`),
  ]);
  if (!anchor || !own) return undefined;
  const before = { anchor, own, isShared: true };
  return continueBranch(aim, { branch, tip, before }, [anchor, baseTip]);
}

/** `live` is the pull request to add to. Reads the remote, and writes nothing to it. */
export async function planCommit(aim: Aim, live: PullRequestRecord | null): Promise<NextCommit> {
  const { work, remote, base } = aim;
  const { workspace, pullRequest } = work.agent.state.facts;
  const name = live?.branch ?? workspace.branch ?? '';
  const existing = await remote.branches([base, `${name}*`]);
  if (!existing.has(base)) throw new Error(`${remote.name} has no branch ${base}. Push it first.`);
  const baseTip = await remote.fetch(base);

  if (live && existing.has(name)) {
    const { footing, last } = live;
    const tip = await remote.fetch(name);
    const before = { ...footing, isShared: footing.isShared || tip !== last.commit };
    const hasNewBase = work.start !== last.start;
    if (hasNewBase) await requireStartPublished(aim, live, baseTip);
    const anchors = hasNewBase ? [baseTip, footing.anchor] : [footing.anchor, baseTip];
    return continueBranch(aim, { branch: name, tip, before }, anchors);
  }
  const isTakenOver = !workspace.ownsBranch && pullRequest === null && existing.has(name);
  const continued = isTakenOver ? await continueTakenOver(aim, baseTip, name) : undefined;
  let free = name;
  for (let count = 2; existing.has(free); count++) free = `${name}-${count}`;
  return continued ?? beginBranch(aim, baseTip, free);
}
