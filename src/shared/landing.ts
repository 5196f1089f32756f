import type { z } from 'zod';
import { type Agent, isBusy } from './agent.js';
import type { landedSchema, setAsideSchema } from './outcome-schemas.js';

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

export type SetAside = z.infer<typeof setAsideSchema>;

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
