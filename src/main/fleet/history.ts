import { clipOutput, EMPTY_TIMELINE, type Timeline } from '../../shared/timeline.js';
import { faultOf } from '../codex/errors.js';
import { readHistory } from '../codex/turns.js';
import type { AgentState } from './agent-state.js';
import type { PageRequest } from './conversation.js';
import type { Outbox } from './outbox.js';
import type { Pool } from './pool.js';
import { HISTORY_GONE, problemOf } from './problems.js';

const TURNS_PER_PAGE = 10;

/** Reads a page of an agent's thread without waking it, and squares the agent with what is there. */
export async function readAgentHistory(
  { state, outbox }: { state: AgentState; outbox: Outbox },
  pool: Pool,
  { cursor, subAgent, limit = TURNS_PER_PAGE }: PageRequest,
): Promise<Timeline> {
  const { workspace, hasHistory, phase } = state.facts;
  const threadId = subAgent ?? state.facts.threadId;
  // In its first turn, all that there is of a thread is still live.
  if (threadId === null || (!hasHistory && phase !== 'resting')) return EMPTY_TIMELINE;
  const query = { threadId, cwd: workspace.cwd, limit, cursor };
  try {
    const { turns, olderCursor } = await pool.read((rpc) => readHistory(rpc, query));
    outbox.noteStored(turns.flatMap(({ items }) => items));
    const clipped = turns.map((turn) => ({ ...turn, items: turn.items.map(clipOutput) }));
    return { turns: clipped, olderCursor };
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
