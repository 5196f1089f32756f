import type { Agent } from '../../shared/agent.js';

export function RewindCard(_props: { agent: Agent }) {
  return null;
}
