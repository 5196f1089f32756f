import { GitFork } from 'lucide-react';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { forkAgent } from './fork.js';

export function ForkButton({ agentId, turnId }: { agentId: string; turnId: string }) {
  const host = useHost();
  return (
    <IconButton
      icon={GitFork}
      label="Fork from this turn"
      onClick={() => reportRefusal(forkAgent(host, { id: agentId }, turnId))}
    />
  );
}
