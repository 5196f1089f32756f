import type { UsageWindows } from '../../shared/account.js';
import type { Ask } from '../../shared/ask.js';
import type { TimelineEvent } from '../../shared/timeline.js';
import { toUsageWindows } from './account.js';
import type { CodexError } from './errors.js';
import { toItem, toPlanItem } from './items.js';
import type { ServerNotification } from './protocol.js';
import { endOf, errorText, type TurnEnd } from './turns.js';

export type TurnEvent =
  | Extract<TimelineEvent, { type: 'turn-started' | 'item' | 'delta' }>
  | ({ type: 'turn-ended'; turnId: string } & TurnEnd);

export type SessionEvent =
  | TurnEvent
  | { type: 'sub-agent'; threadId: string; event: TurnEvent }
  | { type: 'ask'; ask: Ask }
  | { type: 'ask-ended'; askId: string }
  | { type: 'retrying'; message: string }
  | { type: 'rerouted'; from: string; to: string }
  /** `tokens` is the size of the last request and its reply, and `total` that of all. */
  | { type: 'tokens'; turnId: string; tokens: number; total: number; contextWindow: number | null }
  | { type: 'usage-windows'; windows: UsageWindows }
  /** Always the last event, whether the child was closed or died. */
  | { type: 'closed'; reason: CodexError };

export const isTurnEvent = (event: SessionEvent): event is TurnEvent =>
  ['turn-started', 'item', 'delta', 'turn-ended'].includes(event.type);

/** Undefined for a notification that Weft has no use for or doesn't know. */
export function translateNotification(
  { method, params }: ServerNotification,
  cwd: string,
): SessionEvent | undefined {
  switch (method) {
    case 'turn/started':
      return { type: 'turn-started', turnId: params.turn.id };
    case 'turn/completed':
      return { type: 'turn-ended', turnId: params.turn.id, ...endOf(params.turn) };
    case 'item/started':
      return { type: 'item', turnId: params.turnId, item: toItem(params.item, cwd, 'running') };
    case 'item/completed':
      return { type: 'item', turnId: params.turnId, item: toItem(params.item, cwd, 'done') };
    case 'turn/plan/updated':
      return { type: 'item', turnId: params.turnId, item: toPlanItem(params) };
    case 'item/agentMessage/delta':
    case 'item/plan/delta':
    case 'item/reasoning/summaryTextDelta':
    case 'item/reasoning/textDelta':
    case 'item/commandExecution/outputDelta':
      return { type: 'delta', turnId: params.turnId, itemId: params.itemId, text: params.delta };
    case 'item/reasoning/summaryPartAdded':
      if (params.summaryIndex === 0) return undefined;
      return { type: 'delta', turnId: params.turnId, itemId: params.itemId, text: '\n\n' };
    case 'error':
      // A final error comes again with the end of the turn.
      return params.willRetry ? { type: 'retrying', message: errorText(params.error) } : undefined;
    case 'model/rerouted':
      return { type: 'rerouted', from: params.fromModel, to: params.toModel };
    case 'thread/tokenUsage/updated': {
      // Codex's types promise usage, but a provider need not report any.
      const usage = params.tokenUsage as Partial<typeof params.tokenUsage> | null;
      const tokens = usage?.last?.totalTokens;
      if (tokens === undefined || !Number.isSafeInteger(tokens) || tokens < 0) return undefined;
      const contextWindow = usage?.modelContextWindow ?? null;
      const total = usage?.total?.totalTokens ?? tokens;
      return { type: 'tokens', turnId: params.turnId, tokens, total, contextWindow };
    }
    case 'account/rateLimits/updated':
      return { type: 'usage-windows', windows: toUsageWindows(params.rateLimits) };
    default:
      return undefined;
  }
}
