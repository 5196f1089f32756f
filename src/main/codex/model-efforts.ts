import { readCatalog } from './account.js';
import type { Rpc } from './rpc.js';

/** Undefined for a model outside Codex's catalog. Models that a picker would hide count too. */
export async function readEfforts(rpc: Rpc, model: string): Promise<string[] | undefined> {
  const entry = (await readCatalog(rpc)).find((candidate) => candidate.model === model);
  return entry?.supportedReasoningEfforts.map((option) => option.reasoningEffort);
}
