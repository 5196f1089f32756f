import type { Agent } from '../../shared/agent.js';

export function RunCard(_props: { agent: Agent }) {
  return null;
}
