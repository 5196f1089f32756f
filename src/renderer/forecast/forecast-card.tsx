import type { Agent } from '../../shared/agent.js';

export function ForecastCard(_props: { agent: Agent }) {
  return null;
}
