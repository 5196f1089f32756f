import type { Ask } from './ask.js';
import type { CheckState } from './check.js';
import type { Forecast } from './forecast.js';
import type { LandingState } from './landing.js';
import type { PullRequestState } from './pull-request.js';
import type { ChangeCount, Rewound } from './review.js';
import type { RunState } from './run.js';
import type { SetupState } from './setup.js';
import type { TurnOutcome } from './timeline.js';

export type AgentStatus =
  | 'idle'
  | 'queued'
  | 'starting'
  | 'working'
  | 'needs-you'
  | 'stopping'
  | TurnOutcome;

export type Access = 'workspace-write' | 'read-only';

export interface Prompt {
  id: string;
  text: string;
  /** Names of attachments. */
  images?: string[];
  /** Delivery has begun, so Codex may already have it. */
  attempted: boolean;
}

export const PROBLEM_CAUSES = [
  'sign-in',
  'open-elsewhere',
  'history-gone',
  'workspace-missing',
  'unconfirmed',
  'setup',
  'other',
] as const;

/** Why an agent failed or was interrupted. The cause picks the remedy to offer. */
export interface Problem {
  cause: (typeof PROBLEM_CAUSES)[number];
  message: string;
}

/** What other features know of an agent. Each stores its own part, if it has to. */
export interface Facets {
  setup: SetupState | null;
  run: RunState | null;
  changes: ChangeCount | null;
  rewound: Rewound | null;
  pullRequest: PullRequestState | null;
  landing: LandingState | null;
  forecast: Forecast | null;
  check: CheckState | null;
}

export const NO_FACETS: Facets = {
  setup: null,
  run: null,
  changes: null,
  rewound: null,
  pullRequest: null,
  landing: null,
  forecast: null,
  check: null,
};

export interface Agent extends Facets {
  id: string;
  title: string;
  projectId: string;
  /** Shared by the attempts at one prompt. */
  attemptGroup: string | null;
  /** Tiles are sorted by this. */
  position: number;
  closed: boolean;
  /** Closed, and its worktree is gone until it is restored. */
  removed: boolean;
  model: string;
  effort: string;
  access: Access;
  /** In plan mode it proposes a plan and changes nothing. */
  planning: boolean;
  /** Null until its first turn. */
  threadId: string | null;
  cwd: string;
  /** Null when the agent shares the project's own folder. */
  branch: string | null;
  /** The branch that its work is meant for. */
  baseBranch: string | null;
  status: AgentStatus;
  /** It has finished since the user last looked. */
  unread: boolean;
  /** When the current turn began, or the last one ended. */
  since: number;
  /** One line on what it is doing, or the start of its last answer. */
  activity: string;
  problem: Problem | null;
  /** A passing matter within a turn, such as a retry. */
  notice: string | null;
  /** Set once a turn has shown no sign of life for a while. */
  silentSince: number | null;
  asks: Ask[];
  /** Prompts that Codex has not stored yet, next first. */
  outbox: Prompt[];
  contextPercent: number | null;
  /** Sent and received, over all turns. */
  tokens: number;
  /** The time spent in turns that have ended. */
  workedMs: number;
}

export interface StatusFacts {
  phase: 'resting' | 'starting' | 'working' | 'stopping';
  asks: number;
  queued: number;
  outcome: TurnOutcome | null;
}

/** After anything but success, queued prompts wait for the user. */
export const holdsOutbox = (outcome: TurnOutcome | null): boolean =>
  outcome !== null && outcome !== 'done';

export function statusOf({ phase, asks, queued, outcome }: StatusFacts): AgentStatus {
  if (phase === 'stopping') return phase;
  if (asks > 0) return 'needs-you';
  if (phase !== 'resting') return phase;
  if (queued > 0 && !holdsOutbox(outcome)) return 'queued';
  return outcome ?? 'idle';
}

/** Whether Stop has anything to end. */
export const isBusy = (status: AgentStatus): boolean =>
  ['queued', 'starting', 'working', 'needs-you', 'stopping'].includes(status);
