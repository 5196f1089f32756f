import type { Timeline, Turn } from '../../shared/timeline.js';
import { toItem } from './items.js';
import type { v2 } from './protocol.js';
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

/** A page of stored turns, ending with the newest. Any child can read any thread. */
export async function readHistory(rpc: Rpc, { cwd, ...query }: HistoryQuery): Promise<Timeline> {
  const page = await rpc.request('thread/turns/list', { ...query, itemsView: 'full' });
  const turns = page.data.toReversed().map((turn): Turn => {
    const { outcome, error } = endOf(turn);
    const items = turn.items.map((item) => toItem(item, cwd, 'done'));
    return turn.status === 'inProgress'
      ? { id: turn.id, state: 'running', error: null, items }
      : { id: turn.id, state: outcome, error, items };
  });
  return { turns, olderCursor: page.nextCursor };
}
