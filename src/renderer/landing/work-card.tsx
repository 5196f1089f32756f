import { Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Agent, isBusy } from '../../shared/agent.js';
import { isFailing } from '../../shared/check.js';
import { seriousConflicts } from '../../shared/forecast.js';
import { canLand } from '../../shared/landing.js';
import { counted } from '../../shared/words.js';
import { CheckStep, ReceiptLine } from '../check/receipt-line.js';
import { useCheckCommand } from '../check/use-check-command.js';
import { showConflicts } from '../forecast/conflicts-dialog.js';
import { ForecastLine } from '../forecast/forecast-line.js';
import { useFleet } from '../host/use-host.js';
import { openPane } from '../pane/pane-state.js';
import { PullRequestButton } from '../pull-request/pull-request-button.js';
import { Button, ButtonRow } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { offerLanding } from './land-dialog.js';
import { LandingButtons, LandingLine, type LandingProps, shownLanding } from './landing-status.js';
import { mainActionOf } from './main-action.js';

const hasWork = ({ changes, status }: Agent) => (changes?.files ?? 0) > 0 && !isBusy(status);

const useLeadsWithLand = (agent: Agent) =>
  useFleet((fleet) => mainActionOf(fleet, agent) === 'land');

function LandButton({ agent, isMain }: { agent: Agent; isMain: boolean }) {
  const tone = isMain && !isFailing(agent.check) ? 'primary' : 'plain';
  return (
    <Button tone={tone} disabled={!canLand(agent)} onClick={() => offerLanding(agent)}>
      Land
    </Button>
  );
}

/** A tile has room for the project's main action alone. */
function TileButtons({ agent, isMain }: { agent: Agent; isMain: boolean }) {
  const Leading = useLeadsWithLand(agent) ? LandButton : PullRequestButton;
  return (
    <>
      <Button onClick={() => openPane(agent.id, 'changes')}>Review</Button>
      {agent.branch !== null && <Leading agent={agent} isMain={isMain} />}
    </>
  );
}

interface RowProps {
  line: ReactNode;
  /** The buttons go below the line, even where they would fit beside it. */
  isStacked?: boolean;
  children: ReactNode;
}

function Row({ line, isStacked, children }: RowProps) {
  return (
    <div className="flex flex-wrap items-center justify-end gap-x-3 gap-y-2">
      <div className={`flex min-h-6.5 grow items-center ${isStacked ? 'basis-full' : ''}`}>
        {line}
      </div>
      <div className="flex flex-wrap items-center justify-end gap-1.5">{children}</div>
    </div>
  );
}

function LandingRow({ children, ...props }: LandingProps & { children?: ReactNode }) {
  return (
    <Row line={<LandingLine {...props} />} isStacked={props.landing.status === 'set-aside'}>
      {children}
      <LandingButtons {...props} />
    </Row>
  );
}

function Standing({ agent }: { agent: Agent }) {
  const hasCheck = Boolean(useCheckCommand(agent));
  if (hasCheck && (agent.check || hasWork(agent))) return <ReceiptLine agent={agent} />;
  return <span className="text-dim">{counted(agent.changes?.files ?? 0, 'file')} changed</span>;
}

/** Where an agent's work stands on its way to the base, and the next step. */
export function WorkCard({ agent }: { agent: Agent }) {
  const landing = shownLanding(agent);
  if (!landing && !hasWork(agent)) return null;
  return (
    <div className={`${CARD} overflow-y-auto bg-raised`}>
      {landing ? (
        <LandingRow agent={agent} landing={landing} />
      ) : (
        <Row line={<Standing agent={agent} />}>
          <CheckStep agent={agent} />
          <TileButtons agent={agent} isMain />
        </Row>
      )}
    </div>
  );
}

/** One word. A conflict matters more than a passed check. */
function Prospect({ agent }: { agent: Agent }) {
  if (seriousConflicts(agent.forecast).length > 0) {
    return (
      <button
        type="button"
        className="flex h-6 items-center gap-1 rounded-sm text-xs text-dim underline underline-offset-2 hover:text-text"
        onClick={() => showConflicts(agent.id)}
      >
        <TriangleAlert /> conflicts
      </button>
    );
  }
  if (agent.check?.status !== 'passed') return null;
  return (
    <span className="flex items-center gap-1 text-xs text-ok">
      <Check /> checked
    </span>
  );
}

/** The same for a small tile, whose text says what a landing is doing. */
export function WorkButtons({ agent }: { agent: Agent }) {
  const landing = shownLanding(agent);
  if (landing) {
    return (
      <ButtonRow>
        <LandingButtons agent={agent} landing={landing} />
      </ButtonRow>
    );
  }
  if (!hasWork(agent)) return null;
  if (isFailing(agent.check)) {
    return (
      <ButtonRow>
        <ReceiptLine agent={agent} />
        <CheckStep agent={agent} />
      </ButtonRow>
    );
  }
  return (
    <ButtonRow>
      <TileButtons agent={agent} isMain={false} />
      <Prospect agent={agent} />
    </ButtonRow>
  );
}

/** For the pane, which has room for both ways to the base. `children` are a tab's own buttons. */
export function WorkFooter({ agentId, children }: { agentId: string; children?: ReactNode }) {
  const agent = useFleet((fleet) => fleet.agents[agentId]);
  const leadsWithLand = useFleet((fleet) => agent && mainActionOf(fleet, agent) === 'land');
  if (!agent) return null;
  const landing = shownLanding(agent);
  if (landing) {
    return (
      <LandingRow agent={agent} landing={landing}>
        {children}
      </LandingRow>
    );
  }
  const line = (
    <div className="grid gap-0.5">
      <Standing agent={agent} />
      <ForecastLine agent={agent} />
    </div>
  );
  const ways = [
    <PullRequestButton key="pull-request" agent={agent} isMain={!leadsWithLand} />,
    <LandButton key="land" agent={agent} isMain={!!leadsWithLand} />,
  ];
  return (
    <Row line={line}>
      <CheckStep agent={agent} />
      {children}
      {agent.branch !== null && (leadsWithLand ? ways : ways.toReversed())}
    </Row>
  );
}
