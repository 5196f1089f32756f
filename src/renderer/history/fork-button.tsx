export function ForkButton(_props: { agentId: string; turnId: string }) {
  return null;
}
