import { hasPassed, type Receipt } from '../../../shared/check.js';
import type { Landed, LandingStep } from '../../../shared/landing.js';
import { nameSome } from '../../../shared/words.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { findMarkers } from '../../git/markers.js';
import type { Tip } from '../../git/tips.js';
import { agentVariables } from '../../workspace/agent-variables.js';
import type { Checks } from '../check/checks.js';
import type { BaseBranch } from './base-branch.js';
import { LandingWorktree } from './landing-worktree.js';
import { Obstacle } from './obstacle.js';
import type { Work } from './work.js';

export interface LandingRequest {
  /** The agent's files, as the user saw them. */
  tree: string;
  message: string;
  skipCheck?: boolean;
}

export interface Job extends LandingRequest {
  work: Work;
  base: BaseBranch;
  signal: AbortSignal;
  onStep: (step: LandingStep) => void;
}

/** A commit that is fit to become the base's tip. */
export interface Candidate extends Omit<Landed, 'branch'> {
  /** The trees before and after the hooks. */
  merged: string;
  committed: string;
}

export async function refuseMarkers({ git, project }: Work, from: string, to: string) {
  const files = await findMarkers(git, project.path, from, to);
  if (files.length === 0) return;
  throw new Obstacle('markers', `Conflict markers are left in ${nameSome(files)}.`, { files });
}

async function merge({ work, base, tree }: Job, tip: Tip) {
  const { isClean, conflicts: files, tree: merged } = await work.mergeInto(tip.commit, tree);
  if (!isClean) {
    const where = files.length > 0 ? ` in ${nameSome(files)}` : '';
    throw new Obstacle('conflict', `It conflicts with ${base.name}${where}.`, { files });
  }
  await refuseMarkers(work, tip.commit, merged);
  return merged;
}

function hintAt({ refused, tree }: Receipt, { agent }: Work) {
  if (refused) return ' The sandbox may be the cause.';
  const own = agent.state.facts.check;
  if (own?.status !== 'passed' || own.receipt?.tree !== tree) return '';
  return ' The same code passed in the agent’s worktree, so it may need a file there that git ignores.';
}

async function check(checks: Checks, job: Job, worktree: LandingWorktree, tree: string) {
  const { work, base, signal } = job;
  job.onStep('checking');
  const receipt = await checks.run({
    projectId: work.project.id,
    folder: worktree.folder,
    tree,
    variables: agentVariables(work.agent.state.facts, work.project),
    signal,
  });
  const { command, exitCode, output } = receipt;
  if (!hasPassed(receipt)) {
    const verdict = exitCode === null ? 'ran out of time' : 'fails';
    const reason = `“${command}” ${verdict} on this work merged with ${base.name}.${hintAt(receipt, work)}`;
    throw new Obstacle('check', reason, { output });
  }
  const files = receipt.changedFiles.length > 0 ? await worktree.editedFiles() : [];
  if (files.length === 0) return;
  const reason = `“${command}” changed ${nameSome(files)}, so what passed is not what would land.`;
  throw new Obstacle('check', reason, { files, output });
}

/** Merges, commits and checks. It touches neither the base nor the agent. */
export async function makeCandidate(
  { fleet, checks }: { fleet: OpenFleet; checks: Checks },
  job: Job,
  tip: Tip,
): Promise<Candidate> {
  const { work, base, message, skipCheck, signal, onStep } = job;
  onStep('merging');
  const merged = await merge(job, tip);
  if (merged === tip.tree) return { commit: null, check: 'none', merged, committed: merged };
  const command = await checks.commandOf(work.project.id);
  const isChecked = command !== undefined && !skipCheck;
  // The user should not wait for a check only to be refused after it.
  if (isChecked) await base.requireFree({ from: tip.commit, to: merged });

  const worktree = await LandingWorktree.of(fleet, work.project);
  const around = { env: await fleet.setup.environmentOf(work.agent), signal, onStep };
  const isUnchecked = command !== undefined && !isChecked;
  const { commit, tree } = await worktree.commit(
    { tree: merged, parents: [tip.commit], message, isUnchecked },
    around,
  );
  if (isChecked) {
    await worktree.readyForCheck(tree, around);
    await check(checks, job, worktree, tree);
  }
  const verdict = isChecked ? 'passed' : isUnchecked ? 'skipped' : 'none';
  return { commit, check: verdict, merged, committed: tree };
}
