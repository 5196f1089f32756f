import type { Agent } from '../../shared/agent.js';

export function PullRequestButton(_props: { agent: Agent; isMain: boolean }) {
  return null;
}
