import type { McpServer } from '../../../shared/codex-settings.js';
import { beginMcpSignIn, listMcpServers } from '../../codex/mcp-servers.js';
import type { Pool } from '../pool.js';

/** A child for one request. Ending it ends the servers that it started, and any sign-in. */
async function borrowChild(pool: Pool, signal = new AbortController().signal) {
  const child = await pool.take(signal);
  const abandon = () => void child.close().catch(() => {});
  if (signal.aborted) abandon();
  signal.addEventListener('abort', abandon);
  return child;
}

export async function readMcpServers(pool: Pool, signal?: AbortSignal): Promise<McpServer[]> {
  const child = await borrowChild(pool, signal);
  return listMcpServers(child.rpc).finally(() => child.close());
}

export async function* signInToMcp(pool: Pool, name: string, signal?: AbortSignal) {
  const child = await borrowChild(pool, signal);
  try {
    const { url, completed } = await beginMcpSignIn(child.rpc, name);
    yield { url };
    await completed;
  } finally {
    await child.close();
  }
}
