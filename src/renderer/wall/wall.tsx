import { useLayoutEffect, useRef, useState } from 'react';
import { newAgent } from '../app/commands.js';
import { restoreWall, useView } from '../app/view.js';
import { OnHost } from '../hosts/on-host.js';
import { hostInView, hostOfAgent, useHosts } from '../hosts/on-wall.js';
import { WithPane } from '../pane/with-pane.js';
import { Tile } from '../tile/tile.js';
import { Button } from '../ui/button.js';
import { DropCell } from './drop-cell.js';
import { type Area, fitGrid, GAP } from './fit.js';
import { useOrder } from './use-order.js';

function useArea() {
  const ref = useRef<HTMLDivElement>(null);
  const [area, setArea] = useState<Area>();
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => setArea({ width: element.clientWidth, height: element.clientHeight });
    const resizes = new ResizeObserver(measure);
    resizes.observe(element);
    measure();
    return () => resizes.disconnect();
  }, []);
  return [ref, area] as const;
}

function EmptyWall() {
  return (
    <div className="grid h-full place-content-center justify-items-center gap-3 rounded-[10px] border border-dashed p-8 text-center">
      <h2 className="text-[15px] font-semibold">No agents here yet</h2>
      <p className="max-w-xs text-dim">
        Give each one a task. They work side by side, and a tile turns amber when it needs you.
      </p>
      <Button tone="primary" onClick={newAgent}>
        Write a prompt
      </Button>
    </div>
  );
}

function Tiles({ area }: { area: Area }) {
  const { ids, move } = useOrder();
  const maximizedId = useView((view) => (view.isMaximized ? view.currentId : null));
  const isMaximizedGone = maximizedId !== null && !ids.includes(maximizedId);
  useLayoutEffect(() => {
    if (isMaximizedGone) restoreWall();
  }, [isMaximizedGone]);

  if (ids.length === 0) return <EmptyWall />;
  const { columns, rowHeight, size } = fitGrid(ids.length, area);
  return (
    <div
      className="grid h-full overflow-y-auto"
      style={{
        // Covered tiles keep their size, however wide the pane is.
        width: area.width,
        gap: GAP,
        gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
        gridAutoRows: Math.floor(rowHeight),
      }}
    >
      {ids.map((id, place) => (
        <DropCell
          key={id}
          isCovered={maximizedId !== null && maximizedId !== id}
          onDropTile={(dropped) => move(dropped, place)}
        >
          <OnHost host={hostOfAgent(id)}>
            <Tile
              agentId={id}
              size={maximizedId === id ? 'conversation' : size}
              isMaximized={maximizedId === id}
            />
          </OnHost>
        </DropCell>
      ))}
    </div>
  );
}

export function Wall() {
  const [ref, area] = useArea();
  const paneHost = useHosts(hostInView);
  return (
    <div ref={ref} className="min-h-0 flex-1">
      {/* For the pane. Each tile names its own host. */}
      <OnHost host={paneHost} keepsState>
        <WithPane>{area && <Tiles area={area} />}</WithPane>
      </OnHost>
    </div>
  );
}
