import type { HarnessErrorReason } from './types.js';

const MESSAGES: Record<HarnessErrorReason, string> = {
  'unsupported-target': 'Only the target "local" is supported.',
  'invalid-request': 'The request is not valid.',
  'authentication-required': 'Codex needs a ChatGPT sign-in. Run `codex login`.',
  'provider-unavailable':
    'Codex could not be started. Install it with `npm install -g @openai/codex`, or set `executable`.',
  'session-not-found': 'There is no such session.',
  'session-closed': 'The session is closed. Resume it to go on.',
  'turn-not-found': 'That is not the active turn.',
  'turn-active': "The stream of this session's turn is still open.",
  timeout: 'Codex did not finish in time.',
  'provider-failed': 'Codex failed.',
};

/** Its message is always the library's own text, and it has no `cause`. */
export class CodexHarnessError extends Error {
  override readonly name = 'CodexHarnessError';
  readonly reason: HarnessErrorReason;

  constructor(reason: HarnessErrorReason, message: string = MESSAGES[reason]) {
    super(message);
    this.reason = reason;
  }
}
