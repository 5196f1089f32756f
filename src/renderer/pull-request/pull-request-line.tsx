import {
  GitBranch,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  type LucideIcon,
} from 'lucide-react';
import type { Agent } from '../../shared/agent.js';
import { isLive, type PullRequestState } from '../../shared/pull-request.js';
import { useFleet } from '../host/use-host.js';
import { mainActionOf } from '../landing/main-action.js';
import { CARD } from '../ui/card.js';
import { ExternalLink } from '../ui/external-link.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';
import { PullRequestButton } from './pull-request-button.js';
import { useFreshStatus } from './use-fresh-status.js';

const LOOKS: Record<PullRequestState['status'], [LucideIcon, string]> = {
  pushed: [GitBranch, 'text-dim'],
  draft: [GitPullRequestDraft, 'text-dim'],
  open: [GitPullRequest, 'text-ok'],
  merged: [GitMerge, 'text-accent'],
  closed: [GitPullRequestClosed, 'text-dim'],
};

const CI = {
  pending: ['CI is running', 'text-dim'],
  passed: ['CI passed', 'text-ok'],
  failed: ['CI failed', 'text-bad'],
};

function Subject({ state: { status, number, url, branch } }: { state: PullRequestState }) {
  if (number !== null) {
    return (
      <>
        <ExternalLink href={url ?? ''}>PR #{number}</ExternalLink> {status}
      </>
    );
  }
  return (
    <>
      <Verbatim text={branch} /> {status}
      {url !== null && ' · '}
      {url !== null && <ExternalLink href={url}>Open the pull request</ExternalLink>}
    </>
  );
}

function Progress({ state }: { state: PullRequestState }) {
  const { ci, failedChecks, hasUnpushed, isPushing, pushesTurns } = state;
  const atRest = hasUnpushed ? 'newer changes not pushed' : pushesTurns && 'pushes each turn';
  const remark = isPushing ? 'pushing…' : atRest;
  return (
    <>
      {ci !== null && ' · '}
      {ci !== null && (
        <span className={CI[ci][1]}>
          {CI[ci][0]}
          {ci === 'failed' && `: ${failedChecks.join(', ')}`}
        </span>
      )}
      {remark && <span className="text-dim"> · {remark}</span>}
    </>
  );
}

/** A pull request in a line of text, which is all that a small tile has room for. */
export function PullRequestStatus({ id, state }: { id: string; state: PullRequestState }) {
  useFreshStatus(id, state);
  const [Icon, color] = LOOKS[state.status];
  return (
    <div className="flex shrink-0 items-center gap-2" title={state.problem ?? undefined}>
      <Icon className={color} />
      <p className="line-clamp-2">
        <Subject state={state} />
        {isLive(state) && <Progress state={state} />}
      </p>
    </div>
  );
}

function Card({ agent, state }: { agent: Agent; state: PullRequestState }) {
  // Where pull requests are the main action, the work's own card has the button.
  const hasButton = useFleet((fleet) => mainActionOf(fleet, agent) === 'land') && isLive(state);
  return (
    <div className={`${CARD} grid shrink-0 gap-1 bg-raised`}>
      <div className="grid grid-flow-col grid-cols-1 items-center gap-2">
        <PullRequestStatus id={agent.id} state={state} />
        {hasButton && <PullRequestButton agent={agent} isMain={false} />}
      </div>
      {state.problem !== null && (
        <Scroller label="Pull request problem" className="max-h-15 pl-5.5 text-dim">
          {state.problem}
        </Scroller>
      )}
    </div>
  );
}

export function PullRequestLine({ agent }: { agent: Agent }) {
  return agent.pullRequest && <Card agent={agent} state={agent.pullRequest} />;
}
