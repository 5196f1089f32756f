import { z } from 'zod';
import { type CommandName, MAX_AUTO_FIX_ROUNDS } from './setup.js';

const MAX_COMMAND_LENGTH = 8000;
const MAX_PATTERNS = 100;
const MAX_WRITABLE_FOLDERS = 50;

/* @__NO_SIDE_EFFECTS__ */
const command = (name: CommandName) =>
  z
    .string(`“${name}” has to be one command in double quotes. Join several with &&.`)
    .trim()
    .max(MAX_COMMAND_LENGTH, `“${name}” is over ${MAX_COMMAND_LENGTH} characters. Use a script.`)
    .refine((text) => !text.includes('\0'), `“${name}” holds a NUL character. Remove it.`)
    .refine(
      (text) => !text.includes('\u00a0'),
      `“${name}” holds a no-break space. Type a plain one.`,
    )
    .nullish()
    .transform((text) => text || undefined)
    .optional();

const NOT_PATTERNS = '“copy” has to be a list of paths, such as [".env"].';

const pattern = z
  .string(NOT_PATTERNS)
  .trim()
  .max(300, 'A path in “copy” has at most 300 characters.')
  .superRefine((text, context) => {
    if (/^!?(?:[\\/]|~[\\/]|[a-z]:)|(?:^!?|[\\/])\.\.(?:$|[\\/])|\0/i.test(text)) {
      context.addIssue(`“${text}” in “copy” has to be a relative path inside the project.`);
    } else if (/\{.*,.*\}/.test(text)) {
      context.addIssue(`“${text}” in “copy” has braces. List each choice on its own.`);
    }
  });

/** What `weft.json` holds. */
export const commandsSchema = z.object({
  setup: command('setup'),
  check: command('check'),
  run: command('run'),
  teardown: command('teardown'),
  copy: z
    .array(pattern, NOT_PATTERNS)
    .max(MAX_PATTERNS, `“copy” takes at most ${MAX_PATTERNS} paths. Use globs.`)
    .transform((patterns) => patterns.filter(Boolean)),
});
export type Commands = z.output<typeof commandsSchema>;

export const NO_COMMANDS: Commands = { copy: [] };

const ROUNDS = `Automatic fixes take a whole number of rounds from 0 to ${MAX_AUTO_FIX_ROUNDS}.`;
const MINUTES = 'The time limit of a check is a whole number of minutes from 1 to 1440.';

export const projectSettingsSchema = z.object({
  /** For agents and checks alike. */
  network: z.boolean(),
  /** What they may write beside their workspace. */
  writableFolders: z
    .array(z.string().max(4096))
    .max(MAX_WRITABLE_FOLDERS, `At most ${MAX_WRITABLE_FOLDERS} folders can be made writable.`),
  /** A landing is always checked, so the last two mean the same. */
  checkWhen: z.enum(['turn', 'landing', 'manual']),
  /** How often a failed check goes back to the agent without the user. */
  autoFix: z.int(ROUNDS).min(0, ROUNDS).max(MAX_AUTO_FIX_ROUNDS, ROUNDS),
  checkTimeoutMinutes: z.int(MINUTES).min(1, MINUTES).max(1440, MINUTES),
  mainAction: z.enum(['land', 'pull-request']),
});
export type ProjectSettings = z.output<typeof projectSettingsSchema>;

export const DEFAULT_PROJECT_SETTINGS: ProjectSettings = {
  network: false,
  writableFolders: [],
  checkWhen: 'turn',
  autoFix: 0,
  checkTimeoutMinutes: 15,
  mainAction: 'land',
};

const folderSchema = z.object({
  /** Canonical, and the repository's root for a folder inside one. */
  path: z.string(),
  name: z.string(),
  /** The checked-out branch; null outside git and on a detached HEAD. */
  branch: z.string().nullable(),
  /** Why agents here cannot have worktrees of their own, if they cannot. */
  noWorktrees: z.string().nullable(),
});
export type Folder = z.output<typeof folderSchema>;

export const projectSchema = /* @__PURE__ */ folderSchema.extend({
  id: z.string(),
  settings: projectSettingsSchema,
  /** What the user last confirmed. `weft.json` may have changed since. */
  confirmed: z.object({ commands: commandsSchema, isFromFile: z.boolean() }).nullable(),
  /** Digests of the `.codex` folders in worktrees that the user has confirmed. */
  codexDigests: z.array(z.string()),
});
export type Project = z.output<typeof projectSchema>;
