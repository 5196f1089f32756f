import type { Problem } from '../../shared/agent.js';
import { messageOf } from '../../shared/errors.js';
import { faultOf } from '../codex/errors.js';

/** An error whose cause has a remedy of its own on the tile. */
export class ProblemError extends Error {
  override readonly cause: Problem['cause'];

  constructor(cause: Problem['cause'], message: string) {
    super(message);
    this.cause = cause;
  }
}

export const WEFT_QUIT: Problem = {
  cause: 'other',
  message: 'Weft quit during this turn. Nothing was lost.',
};

export const SIGN_IN_EXPIRED: Problem = {
  cause: 'sign-in',
  message: 'Your ChatGPT sign-in has expired. Sign in again to go on.',
};

export const USAGE_LIMIT: Problem = {
  cause: 'other',
  message: 'It reached your usage limit, and stays stopped as you asked.',
};

export const HISTORY_GONE: Problem = {
  cause: 'history-gone',
  message: 'Codex no longer has this conversation. Its files are untouched.',
};

/** Puts a failure in the user's terms: the cause, then the remedy. */
export function problemOf(error: unknown): Problem {
  const message = messageOf(error);
  if (error instanceof ProblemError) return { cause: error.cause, message };
  switch (faultOf(error)) {
    case 'signed-out':
      return { cause: 'sign-in', message: `${message} Sign in with ChatGPT to run agents.` };
    case 'other-billing':
      return {
        cause: 'sign-in',
        message: `${message} Sign in with ChatGPT, or turn on “Allow other billing” in Settings.`,
      };
    case 'thread-in-use':
      return {
        cause: 'open-elsewhere',
        message:
          'This thread is open in another program, such as the Codex CLI. Close it there and retry, or fork it.',
      };
    case 'thread-missing':
      return HISTORY_GONE;
    case 'not-installed':
      return {
        cause: 'other',
        message: `${message} Check the Codex binary in Settings, or install Weft again.`,
      };
    default:
      return { cause: 'other', message };
  }
}
