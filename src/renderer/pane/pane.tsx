import { Tabs } from '@base-ui/react/tabs';
import { X } from 'lucide-react';
import { type ComponentType, useState } from 'react';
import { maximize } from '../app/view.js';
import { WorkFooter } from '../landing/work-card.js';
import { IconButton } from '../ui/button.js';
import { Contained } from '../ui/contained.js';
import { onDemand } from '../ui/on-demand.js';
import { type PaneTab, showTab } from './pane-state.js';
import { FooterSlot, ToolsSlot } from './pane-tools.js';

const TABS: Record<PaneTab, { label: string; Body: ComponentType<{ agentId: string }> }> = {
  changes: { label: 'Changes', Body: onDemand(() => import('../review/changes-tab.js')) },
  terminal: { label: 'Terminal', Body: onDemand(() => import('../terminal/terminal-pane.js')) },
  check: { label: 'Check', Body: onDemand(() => import('../check/check-tab.js')) },
};

export function Pane({ agentId, tab }: { agentId: string; tab: PaneTab }) {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const [footerSlot, setFooterSlot] = useState<HTMLElement | null>(null);
  const { Body } = TABS[tab];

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
            <Contained key={agentId} what="This pane">
              <Body agentId={agentId} />
            </Contained>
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
