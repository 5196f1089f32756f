/** `summary` is status, latest activity and the next action; `label` has room for little else. */
export type TileSize = 'conversation' | 'summary' | 'label';

export interface Area {
  width: number;
  height: number;
}

export interface Grid {
  columns: number;
  rowHeight: number;
  size: TileSize;
}

export const GAP = 8;

const MOST_WITHOUT_SCROLLING = 32;
const LEAST_ROW_HEIGHT = 56;

/** Richest first, each with the least room it needs and the shape it reads best in. */
const SIZES = [
  { size: 'conversation', width: 240, height: 280, aspect: 1.1 },
  { size: 'summary', width: 200, height: 160, aspect: 1.4 },
  { size: 'label', width: 0, height: 0, aspect: 1.8 },
] as const;

const share = (length: number, parts: number) => (length - GAP * (parts - 1)) / parts;

/** The grid that shows the most of each tile. It depends on nothing but count and area. */
export function fitGrid(count: number, area: Area): Grid {
  const fitted = Math.min(Math.max(count, 1), MOST_WITHOUT_SCROLLING);
  const layouts = Array.from({ length: fitted }, (_, at) => ({
    columns: at + 1,
    width: share(area.width, at + 1),
    height: share(area.height, Math.ceil(fitted / (at + 1))),
  }));
  for (const { size, width, height, aspect } of SIZES) {
    const room = (tile: Area) => Math.min(tile.width / aspect, tile.height);
    const [best] = layouts
      .filter((tile) => tile.width >= width && tile.height >= height)
      .toSorted((a, b) => room(b) - room(a));
    if (best) {
      return { columns: best.columns, rowHeight: Math.max(best.height, LEAST_ROW_HEIGHT), size };
    }
  }
  return { columns: 1, rowHeight: LEAST_ROW_HEIGHT, size: 'label' };
}
