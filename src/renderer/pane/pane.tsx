import { Tabs } from '@base-ui/react/tabs';
import { X } from 'lucide-react';
import { type ComponentType, useEffect, useState } from 'react';
import { reportRefusal } from '../app/refusals.js';
import { maximize } from '../app/view.js';
import { WorkFooter } from '../landing/work-card.js';
import { IconButton } from '../ui/button.js';
import { type PaneTab, showTab } from './pane-state.js';
import { FooterSlot, ToolsSlot } from './pane-tools.js';

type Body = ComponentType<{ agentId: string }>;

const TABS: Record<PaneTab, { label: string; load: () => Promise<Body> }> = {
  changes: {
    label: 'Changes',
    load: async () => (await import('../review/changes-tab.js')).ChangesTab,
  },
  terminal: {
    label: 'Terminal',
    load: async () => (await import('../terminal/terminal-pane.js')).TerminalPane,
  },
  check: {
    label: 'Check',
    load: async () => (await import('../check/check-tab.js')).CheckTab,
  },
};

/** Not `lazy`, since React holds back for 300 ms whatever has once been suspended. */
function TabBody({ agentId, tab }: { agentId: string; tab: PaneTab }) {
  const [loaded, setLoaded] = useState<{ Body: Body }>();
  useEffect(() => reportRefusal(TABS[tab].load().then((Body) => setLoaded({ Body }))), [tab]);
  return loaded && <loaded.Body key={agentId} agentId={agentId} />;
}

export function Pane({ agentId, tab }: { agentId: string; tab: PaneTab }) {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const [footerSlot, setFooterSlot] = useState<HTMLElement | null>(null);

  function close() {
    showTab(null);
    maximize(agentId);
  }

  return (
    <Tabs.Root
      value={tab}
      onValueChange={showTab}
      render={<section aria-label="Workspace" />}
      className="@container flex h-full flex-col overflow-hidden rounded-[10px] border bg-tile"
    >
      <div className="flex shrink-0 items-start gap-1.5 border-b p-1.5">
        <div className="flex flex-1 flex-wrap items-center justify-between gap-1.5">
          <Tabs.List className="flex h-7 gap-1">
            {Object.entries(TABS).map(([value, { label }]) => (
              <Tabs.Tab
                key={value}
                value={value}
                className="rounded-md px-2 text-dim hover:text-text aria-selected:bg-chosen aria-selected:font-medium aria-selected:text-text"
              >
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <div ref={setSlot} className="flex items-center gap-1.5" />
        </div>
        <span className="py-0.5">
          <IconButton icon={X} label="Close the pane" onClick={close} />
        </span>
      </div>
      <Tabs.Panel
        key={tab}
        value={tab}
        tabIndex={-1}
        className="flex min-h-0 flex-1 flex-col outline-none"
      >
        <ToolsSlot value={slot}>
          <FooterSlot value={footerSlot}>
            <TabBody agentId={agentId} tab={tab} />
          </FooterSlot>
        </ToolsSlot>
      </Tabs.Panel>
      <div className="m-2 shrink-0 rounded-lg bg-raised p-2.5">
        <WorkFooter agentId={agentId}>
          <div ref={setFooterSlot} className="contents" />
        </WorkFooter>
      </div>
    </Tabs.Root>
  );
}
