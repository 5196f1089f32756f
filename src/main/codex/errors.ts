export type CodexFault =
  /** The executable could not be started. */
  | 'not-installed'
  | 'exited'
  | 'timeout'
  /** Malformed or oversized output, or a reply that contradicts the request. */
  | 'protocol'
  | 'signed-out'
  | 'other-billing'
  | 'thread-missing'
  /** Another process is the thread's writer. */
  | 'thread-in-use'
  | 'overloaded'
  /** Any other error reply. */
  | 'refused';

export class CodexError extends Error {
  override readonly name = 'CodexError';
  readonly fault: CodexFault;

  constructor(fault: CodexFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

export const faultOf = (error: unknown): CodexFault | undefined =>
  error instanceof CodexError ? error.fault : undefined;

const OVERLOADED = -32001;

/** A child that is killed as it begins to store a thread leaves the file empty. */
const THREAD_MISSING =
  /no rollout found|rollout at .* is empty|thread not loaded|not materialized yet|invalid thread id/;

/** Codex gives most refusals the same code, so only their wording tells them apart. */
export function errorFromReply(code: unknown, message: string): CodexError {
  if (code === OVERLOADED) return new CodexError('overloaded', message);
  if (/already has an active writer/.test(message)) return new CodexError('thread-in-use', message);
  if (THREAD_MISSING.test(message)) return new CodexError('thread-missing', message);
  return new CodexError('refused', message);
}
