import type { Model, UsageWindow, UsageWindows } from '../../shared/account.js';
import { CodexError } from './errors.js';
import type { v2 } from './protocol.js';
import type { Rpc } from './rpc.js';

/** Returns a label for the account, or throws if agents may not run on it. */
export async function checkAccount(rpc: Rpc, allowOtherBilling: boolean): Promise<string> {
  // Refresh tokens are single-use, and children that force a refresh race on them.
  const { account, requiresOpenaiAuth } = await rpc.request('account/read', {
    refreshToken: false,
  });
  if (requiresOpenaiAuth && account?.type === 'chatgpt') {
    const plan = account.planType.replaceAll('_', ' ');
    return `ChatGPT ${plan.charAt(0).toUpperCase()}${plan.slice(1)}`;
  }
  if (requiresOpenaiAuth && !account) throw new CodexError('signed-out', 'Codex is signed out.');
  const usesKey = requiresOpenaiAuth && account?.type === 'apiKey';
  if (allowOtherBilling) return usesKey ? 'API key' : 'Other provider';
  const source = usesKey ? 'an API key' : 'another provider';
  throw new CodexError('other-billing', `Codex is set to use ${source}, which bills separately.`);
}

export async function readCatalog(rpc: Rpc, cursor?: string): Promise<v2.Model[]> {
  const { data, nextCursor } = await rpc.request('model/list', { cursor, includeHidden: true });
  return nextCursor ? [...data, ...(await readCatalog(rpc, nextCursor))] : data;
}

/** Codex's catalog, with the defaults from the user's configuration. */
export async function listModels(rpc: Rpc): Promise<Model[]> {
  const [catalog, { config }] = await Promise.all([
    readCatalog(rpc),
    rpc.request('config/read', {}),
  ]);
  const { model: preferred, model_reasoning_effort: effort } = config;
  const models = catalog
    .filter(({ hidden, model }) => !hidden || model === preferred)
    .map((entry): Model => {
      const efforts = entry.supportedReasoningEfforts.map((option) => option.reasoningEffort);
      return {
        id: entry.model,
        name: entry.displayName,
        isDefault: preferred ? entry.model === preferred : entry.isDefault,
        efforts,
        defaultEffort: effort && efforts.includes(effort) ? effort : entry.defaultReasoningEffort,
      };
    });
  if (!preferred || models.some((model) => model.isDefault)) return models;
  // Another provider's model is in no catalog.
  const defaultEffort = effort ?? 'medium';
  const own = { id: preferred, name: preferred, isDefault: true, efforts: [defaultEffort] };
  return [{ ...own, defaultEffort }, ...models];
}

const toWindow = (window: v2.RateLimitWindow): UsageWindow => ({
  minutes: window.windowDurationMins,
  usedPercent: window.usedPercent,
  resetsAt: window.resetsAt === null ? null : window.resetsAt * 1000,
});

/** A report can be partial: a window that it leaves out has not changed. */
export function toUsageWindows({
  limitId,
  primary,
  secondary,
}: v2.RateLimitSnapshot): UsageWindows {
  if (limitId && limitId !== 'codex') return {};
  return {
    ...(primary && { short: toWindow(primary) }),
    ...(secondary && { long: toWindow(secondary) }),
  };
}

export async function readUsageWindows(rpc: Rpc): Promise<UsageWindows> {
  return toUsageWindows((await rpc.request('account/rateLimits/read', undefined)).rateLimits);
}
