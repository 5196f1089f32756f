import type { Agent } from '../../shared/agent.js';

export function AttemptsCard(_props: { agent: Agent }) {
  return null;
}
