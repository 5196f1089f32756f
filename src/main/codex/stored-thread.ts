import { CodexError } from './errors.js';
import type { Rpc } from './rpc.js';

/** The folder that a stored thread works in, read without becoming the thread's writer. */
export async function readThreadFolder(rpc: Rpc, threadId: string): Promise<string> {
  const { thread } = await rpc.request('thread/read', { threadId, includeTurns: false });
  if (thread.id !== threadId) throw new CodexError('protocol', 'Codex read another thread.');
  return thread.cwd;
}
