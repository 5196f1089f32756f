import type { Rpc } from './rpc.js';

/** Undefined for a model outside Codex's catalog. Models that a picker would hide count too. */
export async function readEfforts(
  rpc: Rpc,
  model: string,
  cursor?: string,
): Promise<string[] | undefined> {
  const { data, nextCursor } = await rpc.request('model/list', { cursor, includeHidden: true });
  const entry = data.find((candidate) => candidate.model === model);
  if (entry) return entry.supportedReasoningEfforts.map((option) => option.reasoningEffort);
  return nextCursor ? readEfforts(rpc, model, nextCursor) : undefined;
}
