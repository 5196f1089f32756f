import { z } from 'zod';
import { type Agent, isBusy } from './agent.js';

export const MAX_MESSAGE_LENGTH = 20_000;

export const LANDING_STEPS = {
  waiting: 'Waiting to land',
  merging: 'Merging',
  'setting-up': 'Setting up',
  committing: 'Committing',
  checking: 'Checking the merged code',
  advancing: 'Advancing the branch',
};
export type LandingStep = keyof typeof LANDING_STEPS;

export const setAsideSchema = z.object({
  /** `refused`: something of the user's is in the way, or the landing could not be carried out. */
  cause: z.enum(['conflict', 'markers', 'setup', 'commit', 'check', 'refused']),
  reason: z.string(),
  files: z.array(z.string()),
});
export type SetAside = z.infer<typeof setAsideSchema>;

export const landedSchema = z.object({
  branch: z.string(),
  /** Null where the branch had all the work already. */
  commit: z.string().nullable(),
  /** `skipped` is "Land anyway", and `none` a project that has no check. */
  check: z.enum(['passed', 'skipped', 'none']),
});
export type Landed = z.infer<typeof landedSchema>;

export type LandingState =
  | { status: 'landing'; step: LandingStep; branch: string }
  | ({ status: 'set-aside'; hasOutput: boolean } & SetAside)
  | ({ status: 'landed'; canUndo: boolean } & Landed);

/** What the user reads before an agent's work is committed. */
export interface LandingPreview {
  /** The agent's files that the rest describes. Only these are landed. */
  tree: string;
  branch: string;
  /** Drafted from the agent's work, or as the user last left it. */
  message: string;
  files: number;
  /** The hooks and install scripts among them, which run outside the sandbox. */
  scripts: string[];
  /** The project's `setup`, if the work changes what it installs. */
  setup: string | null;
  check: string | null;
}

/** It has work in a worktree of its own, and is adding nothing to it. */
export const canLand = ({ branch, changes, status, landing, removed }: Agent): boolean =>
  branch !== null &&
  !removed &&
  (changes?.files ?? 0) > 0 &&
  !isBusy(status) &&
  landing?.status !== 'landing';

const CHECKED = { passed: '', skipped: ', unchecked', none: ', with no check set' };

export const describeLanded = ({ branch, commit, check }: Landed): string =>
  commit === null
    ? `${branch} has all of this already`
    : `Landed on ${branch} as ${commit.slice(0, 7)}${CHECKED[check]}`;

export const SCRIPTS_WARNING = 'It changes hooks or install scripts, which run outside the sandbox';
