import { type Agent, isBusy } from '../../shared/agent.js';
import { headlineOf } from '../../shared/ask.js';
import { waitsForUser } from '../../shared/attention.js';
import { useQueueReason } from '../account/queue-reason.js';
import { maximize } from '../app/view.js';
import { TileAsk } from '../asks/tile-ask.js';
import { useFleet } from '../host/use-host.js';
import { describeLanding, shownLanding } from '../landing/landing-status.js';
import { WorkButtons } from '../landing/work-card.js';
import { PullRequestStatus } from '../pull-request/pull-request-line.js';
import { RunLine } from '../run/run-line.js';
import { Button, ButtonRow } from '../ui/button.js';
import { Scroller } from '../ui/scroller.js';
import { PassingNotice } from './passing-notice.js';
import { haltOf, Remedies } from './remedies.js';
import { StopButton } from './stop-button.js';

/** Too small to show what would be allowed, it offers only to open. */
function Label({ agent, line }: { agent: Agent; line: string | undefined }) {
  const isAmber = waitsForUser(agent);
  return (
    <div className="flex flex-1 flex-col justify-between px-2 pb-1.5 text-xs">
      <p
        title={line}
        className={`shrink-0 text-dim ${isAmber ? 'line-clamp-1' : 'line-clamp-2 in-tiny-tile:line-clamp-1'}`}
      >
        {line}
      </p>
      {isAmber && (
        <div className="in-tiny-tile:hidden">
          <Button onClick={() => maximize(agent.id)}>Open</Button>
        </div>
      )}
    </div>
  );
}

/** The body of a tile too small for its conversation. It follows no timeline. */
export function Summary({ agent, size }: { agent: Agent; size: 'summary' | 'label' }) {
  const [ask] = agent.asks;
  const activity = useFleet(({ agents }) => agents[agent.id]?.activity);
  const halt = haltOf(agent);
  const queueReason = useQueueReason(agent);
  const landing = shownLanding(agent);
  const news = halt ?? (landing && describeLanding(landing)) ?? queueReason;
  const line = ask ? headlineOf(ask) : (news ?? activity);

  if (size === 'label') return <Label agent={agent} line={line} />;
  if (ask) {
    return (
      <Scroller key={ask.id} label="Request" className="flex-1 bg-ask-soft px-3 py-2">
        <TileAsk agent={agent} ask={ask} />
      </Scroller>
    );
  }
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-1 px-3 py-2.5">
      <div className="min-h-0 flex-1 overflow-hidden">
        <p className="line-clamp-3" title={line}>
          {line}
        </p>
      </div>
      {agent.run && <RunLine run={agent.run} />}
      {agent.pullRequest && <PullRequestStatus id={agent.id} state={agent.pullRequest} />}
      <PassingNotice agent={agent} />
      {halt === null ? <WorkButtons agent={agent} /> : <Remedies agent={agent} />}
      {isBusy(agent.status) && (
        <ButtonRow>
          <StopButton agentId={agent.id} status={agent.status} />
        </ButtonRow>
      )}
    </div>
  );
}
