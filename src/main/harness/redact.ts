import { type CodexFault, faultOf } from '../codex/errors.js';
import { CodexHarnessError } from './errors.js';
import type { HarnessErrorReason } from './types.js';

const REASONS: Record<CodexFault, HarnessErrorReason> = {
  'not-installed': 'provider-unavailable',
  'signed-out': 'authentication-required',
  'other-billing': 'authentication-required',
  'thread-missing': 'session-not-found',
  timeout: 'timeout',
  exited: 'provider-failed',
  protocol: 'provider-failed',
  'thread-in-use': 'provider-failed',
  overloaded: 'provider-failed',
  refused: 'provider-failed',
};

/** Keeps only the kind of an error, since its text may be Codex's. */
export function redact(error: unknown): CodexHarnessError {
  if (error instanceof CodexHarnessError) return error;
  const fault = faultOf(error);
  return new CodexHarnessError(fault ? REASONS[fault] : 'provider-failed');
}

export async function redacting<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw redact(error);
  }
}
