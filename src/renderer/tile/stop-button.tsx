import type { AgentStatus } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';

export function StopButton({ agentId, status }: { agentId: string; status: AgentStatus }) {
  const { api } = useHost();
  return (
    <Button
      disabled={status === 'stopping'}
      onClick={() => reportRefusal(api.agents.stop({ id: agentId }))}
    >
      Stop
    </Button>
  );
}
