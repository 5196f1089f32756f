export function CheckTab(_props: { agentId: string }) {
  return null;
}
