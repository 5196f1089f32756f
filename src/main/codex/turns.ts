import type { Timeline, Turn } from '../../shared/timeline.js';
import { toItem } from './items.js';
import type { v2 } from './protocol.js';
import { isReview, isReviewerOf, joinReviews } from './review-turns.js';
import type { Rpc } from './rpc.js';

export interface TurnEnd {
  outcome: 'done' | 'interrupted' | 'failed';
  error: string | null;
  /** A failure that concerns the account, and so every agent. */
  accountFault?: 'unauthorized' | 'usage-limit';
}

/** Codex passes some of the API's errors on as their raw JSON body. */
export function errorText({ message }: v2.TurnError): string {
  try {
    const body = JSON.parse(message) as { error: { message: unknown } };
    return typeof body.error.message === 'string' ? body.error.message : message;
  } catch {
    return message;
  }
}

function accountFaultOf(info: v2.CodexErrorInfo | null | undefined): TurnEnd['accountFault'] {
  if (info === 'usageLimitExceeded') return 'usage-limit';
  const isUnauthorized =
    info === 'unauthorized' || /"httpStatusCode":401\b/.test(JSON.stringify(info ?? null));
  return isUnauthorized ? 'unauthorized' : undefined;
}

/** A status that Weft doesn't know never counts as success. */
export function endOf({ status, error }: Pick<v2.Turn, 'status' | 'error'>): TurnEnd {
  if (status === 'completed') return { outcome: 'done', error: null };
  if (status === 'interrupted') return { outcome: status, error: null };
  return {
    outcome: 'failed',
    error: error ? errorText(error) : `Codex ended the turn as "${status}".`,
    accountFault: accountFaultOf(error?.codexErrorInfo),
  };
}

export interface HistoryQuery {
  threadId: string;
  cwd: string;
  limit: number;
  cursor?: string;
}

/** Newest first, and never ending between a review and its reviewer's turn. */
async function listTurns(rpc: Rpc, query: Omit<HistoryQuery, 'cwd'>) {
  const list = (part: object) =>
    rpc.request('thread/turns/list', { ...query, ...part, itemsView: 'full' });
  const page = await list({});
  const oldest = page.data.at(-1);
  if (page.nextCursor === null || !isReview(oldest)) return page;
  const next = await list({ cursor: page.nextCursor, limit: 1 });
  return isReviewerOf(oldest, next.data[0])
    ? { ...next, data: [...page.data, ...next.data] }
    : page;
}

/** A page of stored turns, ending with the newest. Any child can read any thread. */
export async function readHistory(rpc: Rpc, { cwd, ...query }: HistoryQuery): Promise<Timeline> {
  const page = await listTurns(rpc, query);
  const turns = joinReviews(page.data.toReversed()).map((turn): Turn => {
    const { outcome, error } = endOf(turn);
    const items = turn.items.map((item) => toItem(item, cwd, 'done'));
    return turn.status === 'inProgress'
      ? { id: turn.id, state: 'running', error: null, items }
      : { id: turn.id, state: outcome, error, items };
  });
  return { turns, olderCursor: page.nextCursor };
}
