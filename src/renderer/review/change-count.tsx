import type { Agent } from '../../shared/agent.js';

export function ChangeCount(_props: { agent: Agent }) {
  return null;
}
