import type { Agent } from '../../shared/agent.js';

const compact = (count: number) => count.toLocaleString('en', { notation: 'compact' });

/** Such as "44% context" and "1.2M tokens", as far as they are known. */
export const usageFacts = ({
  contextPercent,
  tokens,
}: Pick<Agent, 'contextPercent' | 'tokens'>): string[] => [
  ...(contextPercent === null ? [] : [`${Math.round(contextPercent)}% context`]),
  ...(tokens === 0 ? [] : [`${compact(tokens)} tokens`]),
];
