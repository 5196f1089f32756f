import { memo } from 'react';
import type { Item, Turn } from '../../shared/timeline.js';
import { ItemView } from './item.js';
import { OpeningPrompt } from './opening-prompt.js';

const CHUNK_ITEMS = 50;

const ENDINGS: Partial<Record<Turn['state'], string>> = {
  stopped: 'You ended this turn',
  interrupted: 'This turn was cut short',
  failed: 'This turn ended in an error',
};

/** A delta renders and lays out one chunk, however long the turn has grown. */
const Chunk = memo(
  function Chunk({ items }: { items: Item[] }) {
    return (
      <div className="contain-content">
        {items.map((item) => (
          <ItemView key={item.id} item={item} />
        ))}
      </div>
    );
  },
  (before, after) =>
    before.items.length === after.items.length &&
    before.items.every((item, at) => item === after.items[at]),
);

interface TurnProps {
  turn: Turn;
  isLatest: boolean;
  /** Left out for a thread that has no agent, which can only be read. */
  agentId?: string;
}

export const TurnView = memo(function TurnView({ agentId, ...props }: TurnProps) {
  const { id, state, error } = props.turn;
  const [first, ...rest] = props.turn.items;
  const hasButtons = agentId !== undefined && first?.kind === 'user';
  const items = hasButtons ? rest : props.turn.items;
  // How the latest turn ended is on the tile's own card.
  const ending = props.isLatest ? undefined : ENDINGS[state];
  return (
    <div>
      {hasButtons && <OpeningPrompt agentId={agentId} turnId={id} text={first.text} />}
      {Array.from({ length: Math.ceil(items.length / CHUNK_ITEMS) }, (_, at) => (
        <Chunk key={at} items={items.slice(at * CHUNK_ITEMS, (at + 1) * CHUNK_ITEMS)} />
      ))}
      {ending && (
        <p className="mt-2 border-t border-dashed pt-1 text-xs text-dim">
          {error ? `${ending}: ${error}` : `${ending}.`}
        </p>
      )}
    </div>
  );
});
