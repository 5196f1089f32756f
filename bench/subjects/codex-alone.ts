import { on } from 'node:events';
import { Child } from '../../src/main/codex/child.js';
import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';
import type { Rpc } from '../../src/main/codex/rpc.js';
import type { World } from '../../test/e2e/support/app.js';

const TIMEOUT_MS = 60_000;

/** The floor: a bare JSON-RPC client of a new Codex process. */
export async function withCodex<T>(world: World, work: (rpc: Rpc) => Promise<T>): Promise<T> {
  const child = await Child.start({
    executable: pinnedBinary(),
    cwd: world.folder,
    env: world.env,
    maxMessageLength: 2 ** 26,
    requestTimeoutMs: TIMEOUT_MS,
    shutdownTimeoutMs: 2000,
  });
  return work(child.rpc).finally(() => child.close());
}

export async function startThread(rpc: Rpc, { repository: cwd }: World): Promise<string> {
  const config = { projects: { [cwd]: { trust_level: 'trusted' } } };
  return (await rpc.request('thread/start', { cwd, sandbox: 'workspace-write', config })).thread.id;
}

/** Plays a whole turn, and resolves with the moment of its first word. */
export async function playTurn(rpc: Rpc, threadId: string, text: string): Promise<number> {
  const notifications = on(rpc, 'notification', { signal: AbortSignal.timeout(TIMEOUT_MS) });
  await rpc.request('turn/start', { threadId, input: [{ type: 'text', text, text_elements: [] }] });
  let firstWordAt: number | undefined;
  for await (const [{ method }] of notifications) {
    if (method === 'item/agentMessage/delta') firstWordAt ??= performance.now();
    if (method === 'turn/completed') break;
  }
  if (firstWordAt === undefined) throw new Error('Codex ended the turn without a word.');
  return firstWordAt;
}
