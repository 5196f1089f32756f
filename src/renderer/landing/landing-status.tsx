import { CircleX, GitCommitHorizontal, GitMerge, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Agent, isBusy } from '../../shared/agent.js';
import { describeLanded, LANDING_STEPS, type LandingState } from '../../shared/landing.js';
import { reportRefusal } from '../app/refusals.js';
import { openDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Button, IconButton } from '../ui/button.js';
import { offerLanding } from './land-dialog.js';
import { OutputDialog } from './output-dialog.js';

/** A landing that is over gives way to the work that came after it. */
export function shownLanding({ landing, changes, status }: Agent): LandingState | null {
  if (landing?.status === 'landing') return landing;
  if (isBusy(status)) return null;
  return landing?.status === 'landed' && (changes?.files ?? 0) > 0 ? null : landing;
}

export function describeLanding(landing: LandingState): string {
  if (landing.status === 'landing') return `${LANDING_STEPS[landing.step]}…`;
  return landing.status === 'landed' ? describeLanded(landing) : landing.reason;
}

const LOOKS: Record<LandingState['status'], [LucideIcon, string]> = {
  landing: [GitMerge, 'text-accent'],
  'set-aside': [CircleX, 'text-bad'],
  landed: [GitCommitHorizontal, 'text-ok'],
};

export interface LandingProps {
  agent: Agent;
  landing: LandingState;
}

export function LandingLine({ agent: { id }, landing }: LandingProps) {
  const { api } = useHost();
  const [Icon, color] = LOOKS[landing.status];
  return (
    <div className="flex flex-1 items-start gap-2">
      <Icon className={`mt-0.75 ${color}`} />
      <output className="flex-1 wrap-anywhere">{describeLanding(landing)}</output>
      {landing.status === 'set-aside' && (
        <span className="-my-0.5">
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() => reportRefusal(api.landings.cancel({ id }))}
          />
        </span>
      )}
    </div>
  );
}

export function LandingButtons({ agent, landing }: LandingProps): ReactNode {
  const { api } = useHost();
  const { id } = agent;
  const ask = (request: 'cancel' | 'handBack' | 'undo') => () =>
    reportRefusal(api.landings[request]({ id }));
  if (landing.status === 'landed') {
    return landing.canUndo && <Button onClick={ask('undo')}>Undo</Button>;
  }
  if (landing.status === 'landing') {
    return (
      <Button disabled={landing.step === 'advancing'} onClick={ask('cancel')}>
        Cancel
      </Button>
    );
  }
  const { cause, reason, hasOutput } = landing;
  const isConflict = cause === 'conflict' || cause === 'markers';
  return (
    <>
      {cause !== 'refused' && (
        <Button onClick={ask('handBack')}>{isConflict ? 'Ask to resolve' : 'Ask to fix'}</Button>
      )}
      {hasOutput && (
        <Button onClick={() => openDialog(<OutputDialog id={id} reason={reason} />)}>Output</Button>
      )}
      {cause === 'check' ? (
        <Button onClick={() => offerLanding(agent, { skipCheck: true })}>Land anyway</Button>
      ) : (
        !isConflict && <Button onClick={() => offerLanding(agent)}>Land again</Button>
      )}
    </>
  );
}
