import { useEffect, useRef } from 'react';
import { headlineOf } from '../../shared/ask.js';
import { whyStuck } from '../../shared/attention.js';
import { showInInbox, useView } from '../app/view.js';
import { HostContext } from '../host/use-host.js';
import { AgentIcon } from '../hosts/agent-icon.js';
import { HostMark } from '../hosts/host-mark.js';
import { hostOfAgent } from '../hosts/on-wall.js';
import { Ago, shownStatus } from '../tile/status.js';
import { isComposing } from '../ui/keys.js';
import { Title } from '../ui/title.js';
import { agentsIn, type Entry, firstAgentIn } from './entries.js';

const HEADINGS = { asks: 'Asks', stuck: 'Stuck', unread: 'Unread results' };

function lineOf(entry: Entry) {
  if (entry.kind !== 'asks') return whyStuck(entry.agent)?.why ?? entry.agent.activity;
  const [{ ask }] = entry.group;
  return [ask.kind === 'approval' && ask.command, headlineOf(ask)].filter(Boolean).join(' · ');
}

function EntryRow({ entry, isSelected }: { entry: Entry; isSelected: boolean }) {
  const ref = useRef<HTMLButtonElement>(null);
  const others = agentsIn(entry).length - 1;
  const agent = firstAgentIn(entry);
  useEffect(() => {
    if (!isSelected) return undefined;
    // The row, and never a button that answers: Enter and Space must do no harm here.
    if (!useView.getState().dialog) ref.current?.focus();
    // Escape leaves a form before it leaves the inbox, where what was typed would be lost.
    function leaveForm(event: KeyboardEvent) {
      if (event.key !== 'Escape' || isComposing(event)) return;
      if (!document.activeElement?.closest('main form')) return;
      event.preventDefault();
      ref.current?.focus();
    }
    document.addEventListener('keydown', leaveForm);
    return () => document.removeEventListener('keydown', leaveForm);
  }, [isSelected]);
  return (
    <li>
      <button
        ref={ref}
        type="button"
        tabIndex={isSelected ? 0 : -1}
        aria-current={isSelected}
        className={`grid w-full grid-cols-[22px_auto_1fr_auto] items-center rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-chosen ${isSelected ? 'bg-chosen' : ''}`}
        onClick={() => showInInbox(entry.key)}
      >
        <AgentIcon status={shownStatus(agent)} />
        <span className="col-span-2 flex font-medium">
          <Title>{agent.title}</Title>
          {others > 0 && <span className="ml-1.5 shrink-0 text-ask"> +{others}</span>}
        </span>
        <span className="col-start-2 row-start-2 mr-1.5 flex max-w-20 empty:hidden *:shrink">
          <HostMark />
        </span>
        <span className="ml-2 text-xs text-dim">
          <Ago since={entry.since} />
        </span>
        <span className="col-span-2 col-start-3 truncate text-xs text-dim">{lineOf(entry)}</span>
      </button>
    </li>
  );
}

export function EntryList({ entries, selected }: { entries: Entry[]; selected: Entry }) {
  return (
    <section aria-label="Inbox" className="overflow-y-auto rounded-[10px] border bg-tile p-1">
      {Object.entries(HEADINGS).map(([kind, heading]) => {
        const rows = entries.filter((entry) => entry.kind === kind);
        return (
          rows.length > 0 && (
            <div key={kind} className="mb-2">
              <h2 className="px-2 py-1.5 text-xs text-dim">{heading}</h2>
              <ul className="grid gap-px">
                {rows.map((entry) => (
                  <HostContext key={entry.key} value={hostOfAgent(firstAgentIn(entry).id)}>
                    <EntryRow entry={entry} isSelected={entry === selected} />
                  </HostContext>
                ))}
              </ul>
            </div>
          )
        );
      })}
    </section>
  );
}
