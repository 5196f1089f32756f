import type { Agent } from '../../shared/agent.js';
import { canOpen, canUpdate, isLive } from '../../shared/pull-request.js';
import { Button } from '../ui/button.js';
import { offerPush } from './push-dialog.js';

/** Shows nothing for a pull request that has all the work. */
export function PullRequestButton({ agent, isMain }: { agent: Agent; isMain: boolean }) {
  const isUpdate = isLive(agent.pullRequest);
  if (isUpdate && !agent.pullRequest?.hasUnpushed) return null;
  return (
    <Button
      tone={isMain ? 'primary' : 'plain'}
      disabled={!(isUpdate ? canUpdate : canOpen)(agent)}
      onClick={() => offerPush(agent)}
    >
      {isUpdate ? 'Push update' : 'Open PR'}
    </Button>
  );
}
