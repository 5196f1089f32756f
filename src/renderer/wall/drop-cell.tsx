import { type DragEvent, type ReactNode, useState } from 'react';

const TILE_TYPE = 'application/x-weft-tile';

/** Spread on the part of a tile that it is dragged by. */
export const dragHandle = (agentId: string) => ({
  draggable: true,
  onDragStart(event: DragEvent) {
    event.dataTransfer.setData(TILE_TYPE, agentId);
    event.dataTransfer.effectAllowed = 'move';
  },
});

interface DropCellProps {
  isCovered: boolean;
  onDropTile: (agentId: string) => void;
  children: ReactNode;
}

/** One place on the wall. Covered, it keeps its tile laid out, so coming back is instant. */
export function DropCell({ isCovered, onDropTile, children }: DropCellProps) {
  const [isTarget, setTarget] = useState(false);
  return (
    <div
      className={`rounded-[10px] ${isCovered ? 'invisible' : ''} ${isTarget ? 'opacity-60 outline-2 -outline-offset-2 outline-accent outline-dashed' : ''}`}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes(TILE_TYPE)) return;
        event.preventDefault();
        setTarget(true);
      }}
      onDragLeave={() => setTarget(false)}
      onDrop={(event) => {
        if (!event.dataTransfer.types.includes(TILE_TYPE)) return;
        event.preventDefault();
        setTarget(false);
        onDropTile(event.dataTransfer.getData(TILE_TYPE));
      }}
    >
      {children}
    </div>
  );
}
