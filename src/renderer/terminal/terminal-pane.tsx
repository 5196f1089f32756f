export function TerminalPane(_props: { agentId: string }) {
  return null;
}
