import type { z } from 'zod';
import { type Agent, isBusy } from './agent.js';
import { canLand } from './landing.js';
import type { forgeStateSchema } from './outcome-schemas.js';

/** What the forge last said. */
export type ForgeState = z.infer<typeof forgeStateSchema>;

export interface PullRequestState extends ForgeState {
  /** Its name on the remote. */
  branch: string;
  /** The agent's files are no longer those that were last pushed. */
  hasUnpushed: boolean;
  isPushing: boolean;
  pushesTurns: boolean;
  /** Why an update was not pushed, or the forge could not be asked. */
  problem: string | null;
}

/** What the user reads before an agent's work is pushed. */
export interface PushPreview {
  /** The agent's files that the rest describes. Only these are pushed. */
  tree: string;
  /** The base on its remote, such as `origin/main`. */
  target: string;
  isUpdate: boolean;
  message: string;
  files: number;
  /** The hooks and install scripts among them. */
  scripts: string[];
  /** The CI settings among them. */
  workflows: string[];
  /** The project's `setup`, if the work changes what it installs. */
  setup: string | null;
}

/** Whether more commits can still go into it. */
export const isLive = (state: Pick<ForgeState, 'status'> | null): boolean =>
  state !== null && state.status !== 'merged' && state.status !== 'closed';

/** A branch that is only pushed can be offered to `gh` again. */
export const canOpen = (agent: Agent): boolean =>
  canLand(agent) &&
  !agent.pullRequest?.isPushing &&
  (!isLive(agent.pullRequest) || agent.pullRequest?.status === 'pushed');

export const canUpdate = ({ pullRequest, removed, status }: Agent): boolean =>
  isLive(pullRequest) &&
  pullRequest?.hasUnpushed === true &&
  !pullRequest.isPushing &&
  !removed &&
  !isBusy(status);
