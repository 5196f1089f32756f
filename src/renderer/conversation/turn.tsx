import { memo } from 'react';
import type { Turn } from '../../shared/timeline.js';
import { FoldedRun } from './folded-run.js';
import { ItemView } from './item.js';
import { Prompt } from './prompt.js';
import { isRun, type Row, toRows } from './runs.js';
import { Unfolding } from './unfolding.js';

const CHUNK_ROWS = 50;

const ENDINGS: Partial<Record<Turn['state'], string>> = {
  stopped: 'You ended this turn',
  interrupted: 'This turn was cut short',
  failed: 'This turn ended in an error',
};

export const areSame = <T,>(some: T[], others: T[] | undefined): boolean =>
  some.length === others?.length && some.every((each, at) => each === others[at]);

const RowView = memo(
  function RowView({ row }: { row: Row }) {
    return isRun(row) ? <FoldedRun run={row} /> : row[0] && <ItemView item={row[0]} />;
  },
  (before, after) => areSame(before.row, after.row),
);

/** A delta renders and lays out one chunk, however long the turn has grown. */
const Chunk = memo(
  function Chunk({ rows }: { rows: Row[] }) {
    return (
      <div className="contain-content">
        {rows.map((row) => (
          <RowView key={row[0]?.id} row={row} />
        ))}
      </div>
    );
  },
  (before, after) =>
    before.rows.length === after.rows.length &&
    before.rows.every((row, at) => areSame(row, after.rows[at])),
);

const OpeningPrompt = memo(Prompt);

interface TurnProps {
  turn: Turn;
  /** How an agent's latest turn ended is on the tile's own card, and so is left out here. */
  isLatest: boolean;
  /** The item in which find has its current match. */
  foundId?: string;
  canRewind?: boolean;
}

export const TurnView = memo(function TurnView({ turn, isLatest, foundId, canRewind }: TurnProps) {
  const { id, items, state, error } = turn;
  const opening = canRewind && items[0]?.kind === 'user' ? items[0] : undefined;
  const rows = toRows(opening ? items.slice(1) : items);
  const ending = isLatest ? undefined : ENDINGS[state];
  return (
    <div data-turn={id}>
      <Unfolding foundId={foundId}>
        {opening && <OpeningPrompt item={opening} turnId={id} />}
        {Array.from({ length: Math.ceil(rows.length / CHUNK_ROWS) }, (_, at) => (
          <Chunk key={at} rows={rows.slice(at * CHUNK_ROWS, (at + 1) * CHUNK_ROWS)} />
        ))}
      </Unfolding>
      {ending && (
        <p className="mt-2 border-t border-dashed pt-1 text-xs text-dim">
          {error ? `${ending}: ${error}` : `${ending}.`}
        </p>
      )}
    </div>
  );
});
