export function RewindButton(_props: { agentId: string; turnId: string }) {
  return null;
}
