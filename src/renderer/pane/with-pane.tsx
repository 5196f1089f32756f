import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { useView } from '../app/view.js';
import { usePane } from './pane-state.js';
import { Pane } from './pane.js';

const CLIPPED = { overflow: 'clip' };

/** Shares the wall with the pane while a tile is maximized. Its children are never remounted. */
export function WithPane({ children }: { children: ReactNode }) {
  const agentId = useView((view) => (view.isMaximized ? view.currentId : null));
  const tab = usePane((pane) => pane.tab);
  const isOpen = agentId !== null && tab !== null;
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'wall',
    panelIds: isOpen ? ['tiles', 'pane'] : ['tiles'],
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id="tiles" minSize={220} className="relative h-full" style={CLIPPED}>
        {children}
      </Panel>
      {isOpen && (
        <>
          <Separator
            aria-label="Width of the pane"
            className="w-2 rounded-full bg-clip-content px-0.75 hover:bg-accent data-[separator=active]:bg-accent"
          />
          <Panel id="pane" defaultSize="60%" minSize={300} className="h-full" style={CLIPPED}>
            <Pane agentId={agentId} tab={tab} />
          </Panel>
        </>
      )}
    </Group>
  );
}
