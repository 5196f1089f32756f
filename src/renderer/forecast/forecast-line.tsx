import type { Agent } from '../../shared/agent.js';

export function ForecastLine(_props: { agent: Agent }) {
  return null;
}
