import { Autocomplete } from '@base-ui/react/autocomplete';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import type { Catalog } from '../app/action.js';
import { closeDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { KeyHint } from '../ui/key-hint.js';
import { matchTargets, type Target, targetsOf } from './targets.js';
import { useThreadTargets } from './use-thread-targets.js';

function choose({ run }: Target) {
  flushSync(closeDialog);
  // By then the focus is back where it was, and the target is free to move it.
  setTimeout(run);
}

export function Palette({ catalog }: { catalog: Catalog }) {
  const host = useHost();
  const [query, setQuery] = useState('');
  // Read once, so that no row moves under Enter.
  const [targets] = useState(() => targetsOf(host, catalog));
  const matches = matchTargets(targets, query.trim());
  const threads = useThreadTargets(query.trim(), matches);
  const shown = [...matches, ...threads.targets];
  return (
    <Modal className="flex max-w-xl flex-col overflow-hidden" onClose={closeDialog}>
      <div className="sr-only">
        <ModalTitle>Search</ModalTitle>
      </div>
      <Autocomplete.Root
        inline
        open
        mode="none"
        autoHighlight="always"
        keepHighlight
        items={shown}
        itemToStringValue={(target: Target) => target.label}
        value={query}
        onValueChange={setQuery}
      >
        <div className="flex shrink-0 items-center gap-2 border-b px-3.5 text-dim">
          <Search />
          <Autocomplete.Input
            aria-label="Search actions, agents and threads"
            placeholder="Search actions, agents and threads"
            className="h-11 flex-1 text-sm text-text outline-none"
          />
        </div>
        <Autocomplete.List
          aria-label="Results"
          className="max-h-96 scroll-py-1.5 overflow-y-auto p-1.5 empty:p-0"
        >
          {(target: Target) => (
            <Autocomplete.Item
              key={target.id}
              value={target}
              className="flex h-8 cursor-default items-center gap-2 rounded-md px-2 -outline-offset-1 outline-accent data-highlighted:bg-chosen data-highlighted:outline"
              onClick={() => choose(target)}
            >
              <span className="shrink-0 text-dim">{target.icon}</span>
              <span className="truncate">{target.label}</span>{' '}
              <span className="flex-1 truncate text-xs text-dim">{target.detail}</span>
              <KeyHint keys={target.keys} />
            </Autocomplete.Item>
          )}
        </Autocomplete.List>
        <output className="shrink-0 px-3.5 py-2.5 text-xs text-dim empty:p-0">
          {threads.note ?? (shown.length === 0 ? 'Nothing matches.' : null)}
        </output>
      </Autocomplete.Root>
    </Modal>
  );
}
