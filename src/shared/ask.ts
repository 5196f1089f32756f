import type { FileEdit } from './timeline.js';

export interface Choice {
  id: string;
  label: string;
  /** What the choice grants beyond this one request. */
  grants: string | null;
}

export interface Approval {
  kind: 'approval';
  title: string;
  /** The agent's own reason for asking. */
  reason: string | null;
  command: string | null;
  /** Where the command would run, when that is not the workspace. */
  cwd: string | null;
  files: FileEdit[];
  /** Further access that allowing would give, one line each. */
  access: string[];
  /** `allow` comes first where it is offered, and `deny` last. */
  choices: Choice[];
}

export interface Questions {
  kind: 'questions';
  questions: {
    id: string;
    text: string;
    secret: boolean;
    options: { label: string; description: string }[];
  }[];
}

/** Its id is never reused, so a late answer cannot land on another request. */
export type Ask = { id: string; askedAt: number } & (Approval | Questions);

export type Answer = { choiceId: string } | { replies: Record<string, string> };
