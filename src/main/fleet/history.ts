import { clipOutput, EMPTY_TIMELINE, type Timeline } from '../../shared/timeline.js';
import { faultOf } from '../codex/errors.js';
import type { Rpc } from '../codex/rpc.js';
import { type HistoryQuery, readHistory } from '../codex/turns.js';
import type { AgentState } from './agent-state.js';
import type { PageRequest } from './conversation.js';
import type { Outbox } from './outbox.js';
import type { Pool } from './pool.js';
import { HISTORY_GONE, problemOf } from './problems.js';

const TURNS_PER_PAGE = 10;

/** A page of any stored thread, with long output clipped as it is in a live turn. */
export async function readPage(
  rpc: Rpc,
  { limit = TURNS_PER_PAGE, ...query }: Omit<HistoryQuery, 'limit'> & { limit?: number },
): Promise<Timeline> {
  const page = await readHistory(rpc, { ...query, limit });
  const turns = page.turns.map((turn) => ({ ...turn, items: turn.items.map(clipOutput) }));
  return { ...page, turns };
}

/** Reads a page of an agent's thread without waking it, and squares the agent with what is there. */
export async function readAgentHistory(
  { state, outbox }: { state: AgentState; outbox: Outbox },
  pool: Pool,
  { cursor, subAgent, limit }: PageRequest,
): Promise<Timeline> {
  const { workspace, hasHistory, phase } = state.facts;
  const threadId = subAgent ?? state.facts.threadId;
  // In its first turn, all that there is of a thread is still live.
  if (threadId === null || (!hasHistory && phase !== 'resting')) return EMPTY_TIMELINE;
  const query = { threadId, cwd: workspace.cwd, limit, cursor };
  try {
    const page = await pool.read((rpc) => readPage(rpc, query));
    outbox.noteStored(page.turns.flatMap(({ items }) => items));
    return page;
  } catch (error) {
    if (faultOf(error) !== 'thread-missing') {
      throw new Error(problemOf(error).message, { cause: error });
    }
    if (hasHistory && state.facts.phase === 'resting' && state.facts.threadId === threadId) {
      state.saveSoon({ outcome: 'failed', problem: HISTORY_GONE });
    }
    return EMPTY_TIMELINE;
  }
}
