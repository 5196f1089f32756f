import type { Agent } from '../../shared/agent.js';
import { callOf, whyHalted, whyStuck } from '../../shared/attention.js';
import { reportRefusal } from '../app/refusals.js';
import { openTile } from '../app/view.js';
import { KeyButton } from '../asks/key-button.js';
import { useSettled } from '../asks/use-settled.js';
import { Conversation } from '../conversation/conversation.js';
import { useHost, useIsLinked } from '../host/use-host.js';
import { AgentIcon } from '../hosts/agent-icon.js';
import { HostMark } from '../hosts/host-mark.js';
import { WorkCard } from '../landing/work-card.js';
import { SetupCard } from '../setup/setup-card.js';
import { Remedies } from '../tile/remedies.js';
import { shownStatus } from '../tile/status.js';
import { ButtonRow } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { Scroller } from '../ui/scroller.js';
import { agentsIn, type Entry, firstAgentIn } from './entries.js';
import { GroupAsk } from './group-ask.js';

function Stuck({ agent }: { agent: Agent }) {
  const { api } = useHost();
  const isSettled = useSettled(agent.id);
  const canContinue = !agent.problem || ['other', 'sign-in'].includes(agent.problem.cause);
  const act = (request: 'continue' | 'close') => () => {
    if (isSettled) reportRefusal(api.agents[request]({ id: agent.id }));
  };
  return (
    <>
      <SetupCard agent={agent} />
      <fieldset
        aria-disabled={!isSettled}
        className={`${CARD} grid gap-2 overflow-y-auto bg-raised aria-disabled:[&_button]:opacity-50`}
      >
        <p className="whitespace-pre-wrap">{whyStuck(agent)?.why}</p>
        <ButtonRow>
          {canContinue ? (
            <KeyButton letter="C" onPress={act('continue')}>
              Continue
            </KeyButton>
          ) : (
            <Remedies agent={agent} />
          )}
          <KeyButton letter="X" onPress={act('close')}>
            Close the agent
          </KeyButton>
        </ButtonRow>
      </fieldset>
    </>
  );
}

/** What to do comes first, so that Tab reaches it at once. The conversation below says why. */
export function EntryDetail({ entry }: { entry: Entry }) {
  const { api } = useHost();
  const agent = firstAgentIn(entry);
  const isLinked = useIsLinked();
  const count = agentsIn(entry).length;
  const markRead = () => reportRefusal(api.agents.markRead({ id: agent.id }));
  return (
    <section
      aria-label="Selected entry"
      className="flex flex-col overflow-hidden rounded-[10px] border bg-tile"
    >
      <header className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-3">
        <AgentIcon status={shownStatus(agent)} />
        <h2 className="truncate font-semibold">
          {count > 1 ? `${count} agents ask the same` : agent.title}
        </h2>
        <HostMark />
        <span className="flex-1 truncate text-xs text-dim">
          {isLinked ? callOf(agent) : 'Link down'}
        </span>
        {entry.kind === 'unread' && (
          <KeyButton letter="E" onPress={markRead}>
            Mark as read
          </KeyButton>
        )}
        <KeyButton letter="O" tabIndex={-1} onPress={() => openTile(agent)}>
          Open
        </KeyButton>
      </header>
      <div className="mx-auto flex min-h-0 w-full max-w-3xl flex-col px-2 pt-2 empty:hidden">
        {entry.kind === 'asks' && (
          <Scroller label="Request" className={`${CARD} bg-ask-soft`}>
            <GroupAsk group={entry.group} />
          </Scroller>
        )}
        {entry.kind === 'stuck' &&
          (whyHalted(agent) ? <Stuck agent={agent} /> : <WorkCard agent={agent} />)}
      </div>
      {count === 1 && <Conversation key={agent.id} agentId={agent.id} />}
    </section>
  );
}
