import type { Agent } from '../../shared/agent.js';

/** `Intl` would hold up the first paint of a wall by a frame. */
function compact(count: number) {
  if (count < 1000) return count;
  const [scaled, unit] = count < 999_500 ? [count / 1e3, 'K'] : [count / 1e6, 'M'];
  return `${Number(scaled.toFixed(scaled < 10 ? 1 : 0))}${unit}`;
}

/** Such as "44% context" and "1.2M tokens", as far as they are known. */
export const usageFacts = ({
  contextPercent,
  tokens,
}: Pick<Agent, 'contextPercent' | 'tokens'>): string[] => [
  ...(contextPercent === null ? [] : [`${Math.round(contextPercent)}% context`]),
  ...(tokens === 0 ? [] : [`${compact(tokens)} tokens`]),
];
