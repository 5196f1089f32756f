import type { Agent } from '../../shared/agent.js';

export function PullRequestLine(_props: { agent: Agent }) {
  return null;
}
