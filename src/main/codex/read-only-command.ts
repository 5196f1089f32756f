import type { Rpc } from './rpc.js';

/** Runs a short command in Codex's sandbox, with no writes or network whatever the user's config. */
export function runReadOnly(
  rpc: Rpc,
  command: string[],
  cwd: string,
): Promise<{ exitCode: number; stdout: string }> {
  const sandboxPolicy = { type: 'readOnly', networkAccess: false } as const;
  return rpc.request('command/exec', { command, cwd, sandboxPolicy });
}
