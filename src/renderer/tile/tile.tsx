import { memo, useEffect, useId, useRef } from 'react';
import type { Agent } from '../../shared/agent.js';
import { waitsForUser, whyHalted } from '../../shared/attention.js';
import { markCurrent, useView } from '../app/view.js';
import { TileAsk } from '../asks/tile-ask.js';
import { AttemptsCard } from '../attempts/attempts-card.js';
import { Composer } from '../composer/composer.js';
import { Conversation } from '../conversation/conversation.js';
import { ForecastCard } from '../forecast/forecast-card.js';
import { useFleet, useIsLinked } from '../host/use-host.js';
import { shownLanding } from '../landing/landing-status.js';
import { WorkCard } from '../landing/work-card.js';
import { usePane } from '../pane/pane-state.js';
import { PullRequestLine } from '../pull-request/pull-request-line.js';
import { RewindCard } from '../review/rewind-card.js';
import { RunCard } from '../run/run-card.js';
import { SetupCard } from '../setup/setup-card.js';
import { CARD } from '../ui/card.js';
import { Contained } from '../ui/contained.js';
import { Scroller } from '../ui/scroller.js';
import type { TileSize } from '../wall/fit.js';
import { TileHeader } from './header.js';
import { MarkRead } from './mark-read.js';
import { PassingNotice } from './passing-notice.js';
import { haltOf, Remedies } from './remedies.js';
import { Summary } from './summary.js';

function FullBody({ agent, isMaximized }: { agent: Agent; isMaximized: boolean }) {
  const halt = haltOf(agent);
  const landing = shownLanding(agent);
  const isInPane = usePane(({ tab }) => isMaximized && tab !== null);
  // Whatever waits for an answer has the tile to itself.
  const isCalm = !agent.asks[0] && !whyHalted(agent) && !agent.rewound;
  return (
    <>
      <Conversation agentId={agent.id} />
      <div className="mx-auto flex min-h-0 w-full max-w-3xl flex-col px-2 pb-2">
        {agent.asks[0] && (
          <Scroller key={agent.asks[0].id} label="Request" className={`${CARD} bg-ask-soft`}>
            <TileAsk agent={agent} ask={agent.asks[0]} />
          </Scroller>
        )}
        <SetupCard agent={agent} />
        <RewindCard agent={agent} />
        <RunCard agent={agent} />
        {halt !== null && (
          <div className={`${CARD} flex flex-wrap items-center gap-2 overflow-y-auto bg-raised`}>
            <p className="grow basis-48 whitespace-pre-wrap text-dim">{halt}</p>
            <Remedies agent={agent} />
          </div>
        )}
        {isCalm && <AttemptsCard agent={agent} />}
        {isCalm && !isInPane && !landing && <ForecastCard agent={agent} />}
        {(landing || !whyHalted(agent)) && !isInPane && <WorkCard agent={agent} />}
        <PullRequestLine agent={agent} />
        <PassingNotice agent={agent} />
        <Composer agentId={agent.id} status={agent.status} />
      </div>
    </>
  );
}

function borderOf(agent: Agent, isCurrent: boolean) {
  if (waitsForUser(agent)) return isCurrent ? 'border-ask' : 'border-ask-line';
  return isCurrent ? 'border-accent' : '';
}

interface TileProps {
  agentId: string;
  size: TileSize;
  isMaximized: boolean;
}

export const Tile = memo(function Tile({ agentId, size, isMaximized }: TileProps) {
  // The activity changes several times a second, and only a summary shows it.
  const agent = useFleet(({ agents }) => agents[agentId] && { ...agents[agentId], activity: '' });
  const isCurrent = useView((view) => view.currentId === agentId);
  const wantsFocus = useView((view) => view.currentId === agentId && view.wantsFocus);
  const isLinked = useIsLinked();
  const ref = useRef<HTMLElement>(null);
  const titleId = useId();

  useEffect(() => {
    if (!wantsFocus) return;
    // Never a button: a key meant for the last tile must not answer this one's approval.
    (ref.current?.querySelector('textarea') ?? ref.current)?.focus();
    markCurrent(agentId);
  }, [agentId, wantsFocus]);

  if (!agent) return null;
  return (
    <article
      ref={ref}
      tabIndex={-1}
      aria-labelledby={titleId}
      data-status={isLinked ? agent.status : 'link-down'}
      className={`@container-size flex flex-col overflow-hidden rounded-[10px] border bg-tile -outline-offset-2 contain-strict data-[status=link-down]:grayscale ${isMaximized ? 'absolute inset-0' : 'h-full'} ${borderOf(agent, isCurrent)}`}
      onFocusCapture={() => markCurrent(agentId)}
    >
      <TileHeader agent={agent} titleId={titleId} size={size} isMaximized={isMaximized} />
      <Contained what="This tile">
        {size === 'conversation' ? (
          <FullBody agent={agent} isMaximized={isMaximized} />
        ) : (
          <Summary agent={agent} size={size} />
        )}
      </Contained>
      {agent.unread && isCurrent && size === 'conversation' && <MarkRead agentId={agentId} />}
    </article>
  );
});
