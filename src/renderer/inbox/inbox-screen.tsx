import { CircleCheck } from 'lucide-react';
import { useEffect, useState } from 'react';
import { showInInbox, useView } from '../app/view.js';
import { SingleKeys, useSingleKey } from '../asks/single-keys.js';
import { OnHost } from '../hosts/on-host.js';
import { everyOpenAgent, hostOfAgent, useHosts } from '../hosts/on-wall.js';
import { type Entry, entriesOf, firstAgentIn } from './entries.js';
import { EntryDetail } from './entry-detail.js';
import { EntryList } from './entry-list.js';

/** The selection stays with its entry, and passes to whatever takes that entry's place. */
function useSelection(entries: Entry[]) {
  const key = useView((view) => view.entryKey);
  const [lastPlace, setLastPlace] = useState(0);
  const found = entries.findIndex((entry) => entry.key === key);
  const vacated = key === null ? 0 : Math.min(lastPlace, entries.length - 1);
  const place = found === -1 ? vacated : found;
  if (place !== lastPlace) setLastPlace(place);

  const selected = entries[place];
  const selectedKey = selected?.key ?? null;
  useEffect(() => {
    if (selectedKey !== key) useView.setState({ entryKey: selectedKey });
  }, [key, selectedKey]);

  const step = (by: number) => showInInbox(entries[place + by]?.key ?? selectedKey);
  useSingleKey(['ArrowDown', 'J'], () => step(1), { repeats: true });
  useSingleKey(['ArrowUp', 'K'], () => step(-1), { repeats: true });
  return selected;
}

function Inbox() {
  const entries = entriesOf(useHosts(everyOpenAgent), hostOfAgent);
  const selected = useSelection(entries);
  if (!selected) {
    return (
      <div className="grid flex-1 place-content-center justify-items-center gap-2 rounded-[10px] border border-dashed p-8 text-center">
        <CircleCheck className="size-6! text-ok" />
        <h2 className="text-[15px] font-semibold">Nothing needs you</h2>
        <p className="max-w-xs text-dim">
          Approvals, questions, stuck agents and new results from every project gather here.
        </p>
      </div>
    );
  }
  return (
    <div className="grid min-h-0 flex-1 grid-cols-[clamp(200px,30%,380px)_1fr] grid-rows-1 gap-2">
      <EntryList entries={entries} selected={selected} />
      <OnHost host={hostOfAgent(firstAgentIn(selected).id)}>
        <EntryDetail key={selected.key} entry={selected} />
      </OnHost>
    </div>
  );
}

export function InboxScreen() {
  return (
    <SingleKeys value>
      <Inbox />
    </SingleKeys>
  );
}
