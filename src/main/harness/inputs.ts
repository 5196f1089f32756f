import { realpath, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { CodexHarnessError } from './errors.js';
import type { CodexHarnessOptions, HarnessPlace, HarnessSession } from './types.js';

// Callers need not be TypeScript, so nothing here relies on the declared types.

export type Settings = ReturnType<typeof checkOptions>;

const MAX_PROMPT_CHARACTERS = 65_536;

export const invalid = (message: string) => new CodexHarnessError('invalid-request', message);

const isText = (value: unknown): value is string =>
  typeof value === 'string' && value.trim() !== '';

function text(name: string, value: unknown): string {
  if (isText(value)) return value;
  throw invalid(`\`${name}\` must be a non-empty string.`);
}

function oneOf<const T>(name: string, value: T, allowed: T[]): T {
  if (allowed.includes(value)) return value;
  throw invalid(`\`${name}\` must be one of: ${allowed.map(String).join(', ')}.`);
}

function upTo(name: string, value: number, max: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw invalid(`\`${name}\` must be an integer from 1 to ${max}.`);
}

/** A copy with the defaults filled in, which the caller's later changes do not reach. */
export function checkOptions(options: CodexHarnessOptions) {
  const {
    model,
    effort = 'low',
    sandbox = 'workspace-write',
    trustWorkspace,
    executable = 'codex',
    executableArgs = [],
    requestTimeoutMs = 30_000,
    turnTimeoutMs = 180_000,
    shutdownTimeoutMs = 2000,
    maxMessageLength = 2_097_152,
  } = { ...options };
  if (!Array.isArray(executableArgs) || executableArgs.some((arg) => typeof arg !== 'string')) {
    throw invalid('`executableArgs` must be an array of strings.');
  }
  return {
    model: text('model', model),
    effort: oneOf('effort', effort, ['low', 'medium', 'high', 'xhigh', 'max']),
    sandbox: oneOf('sandbox', sandbox, ['workspace-write', 'read-only']),
    trustWorkspace: oneOf('trustWorkspace', trustWorkspace, [true, false, undefined]),
    turnTimeoutMs: upTo('turnTimeoutMs', turnTimeoutMs, 3_600_000),
    child: {
      executable: text('executable', executable),
      executableArgs: Array.from<string>(executableArgs),
      requestTimeoutMs: upTo('requestTimeoutMs', requestTimeoutMs, 300_000),
      shutdownTimeoutMs: upTo('shutdownTimeoutMs', shutdownTimeoutMs, 10_000),
      maxMessageLength: upTo('maxMessageLength', maxMessageLength, Number.MAX_SAFE_INTEGER),
    },
  };
}

function checkTarget(target: unknown) {
  if (target !== 'local') throw new CodexHarnessError('unsupported-target');
}

/** Undefined for anything but the absolute path of an existing directory. */
export async function canonicalFolder(path: string): Promise<string | undefined> {
  try {
    return isAbsolute(path) && (await stat(path)).isDirectory() ? await realpath(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the canonical workspace. */
export async function checkPlace(place: HarnessPlace | undefined): Promise<string> {
  if (!place) throw invalid('`target` and `workspace` are required.');
  checkTarget(place.target);
  const workspace = await canonicalFolder(place.workspace);
  if (workspace) return workspace;
  throw invalid('`workspace` must be the absolute path of an existing directory.');
}

/** Returns the session's id. */
export function checkSession(session: HarnessSession | undefined): string {
  if (session?.provider !== 'codex' || !isText(session.sessionId)) {
    throw invalid('`session` must be a session that this library returned.');
  }
  checkTarget(session.target);
  return session.sessionId;
}

export function checkPrompt(value: unknown): string {
  const prompt = text('prompt', value);
  // A character is one or two code units, so a huge prompt is refused without counting.
  const fits =
    prompt.length <= 2 * MAX_PROMPT_CHARACTERS &&
    Array.from(prompt).length <= MAX_PROMPT_CHARACTERS;
  if (fits) return prompt;
  throw invalid(`\`prompt\` may hold at most ${MAX_PROMPT_CHARACTERS} characters.`);
}
