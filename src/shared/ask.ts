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
  /** A page that an MCP server wants the user to visit first. */
  link: string | null;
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

/** Every reply is text: `true` or `false` for a boolean, and one value a line for `choices`. */
export interface FormField {
  id: string;
  type: 'text' | 'number' | 'boolean' | 'choice' | 'choices';
  label: string;
  hint: string | null;
  required: boolean;
  options: { value: string; label: string }[];
  initial: string;
}

/** From an MCP server. It takes replies, with the blank ones left out, or the choice `deny`. */
export interface Form {
  kind: 'form';
  title: string;
  fields: FormField[];
}

export type AskContent = Approval | Questions | Form;

/** Its id is never reused, so a late answer cannot land on another request. */
export type Ask = { id: string; askedAt: number } & AskContent;

export type Answer = { choiceId: string } | { replies: Record<string, string> };

export const headlineOf = (ask: AskContent): string =>
  ask.kind === 'questions' ? (ask.questions[0]?.text ?? 'A question') : ask.title;
