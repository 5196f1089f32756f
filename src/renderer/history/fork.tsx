import type { Agent } from '../../shared/agent.js';
import type { ForkFrom } from '../../shared/api/history.js';
import { openDialog } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { TrustDialog } from '../projects/trust-dialog.js';
import { ForkDialog } from './fork-dialog.js';

/** Shows what the fork would start with, and makes it once the user agrees. */
export async function offerFork(host: Host, from: ForkFrom): Promise<void> {
  const plan = await host.api.history.planFork(from);
  if ('untrusted' in plan) {
    const again = () => offerFork(host, from);
    return openDialog(<TrustDialog folder={plan.untrusted} onTrusted={again} />, host.id);
  }
  openDialog(<ForkDialog from={from} plan={plan} />, host.id);
}

/** With no `turnId`, from the latest turn that has ended. */
export const forkAgent = (host: Host, { id }: Pick<Agent, 'id'>, turnId?: string): Promise<void> =>
  offerFork(host, { source: { agentId: id }, turnId });
