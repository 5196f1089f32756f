import type { Agent } from '../../shared/agent.js';

export function SetupCard(_props: { agent: Agent }) {
  return null;
}
