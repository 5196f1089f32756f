import type { Agent } from '../../shared/agent.js';

export function ReceiptLine(_props: { agent: Agent }) {
  return null;
}
