import { type ComponentType, Fragment, memo, useLayoutEffect, useRef, useState } from 'react';
import type { Turn } from '../../shared/timeline.js';
import type { Match } from './matches.js';
import { areSame, TurnView } from './turn.js';
import { useIsNear } from './use-is-near.js';

const PAGE_TURNS = 10;
const GUESSED_TURN_HEIGHT = 200;

interface PageProps {
  turns: Turn[];
  isLast: boolean;
  isOnTile: boolean;
  found: Match | undefined;
  Footer: TurnsProps['Footer'];
}

/** Far from the view, a page is one empty box of the height that it last had. */
const Page = memo(
  function Page({ turns, isLast, isOnTile, found, Footer }: PageProps) {
    const ref = useRef<HTMLDivElement>(null);
    const isNear = useIsNear(ref, { atFirst: isLast });
    const isShown = isNear || isLast || found !== undefined;
    const count = turns.length;

    useLayoutEffect(() => {
      const box = ref.current;
      if (!box) return;
      if (!isShown) {
        box.style.height = `${box.dataset.height ?? count * GUESSED_TURN_HEIGHT}px`;
        return;
      }
      box.style.height = '';
      if (isLast) return;
      const sizes = new ResizeObserver(([entry]) => {
        box.dataset.height = String(entry?.contentRect.height);
      });
      sizes.observe(box);
      return () => sizes.disconnect();
    }, [count, isLast, isShown]);

    return (
      <div ref={ref} className={isShown ? 'flow-root' : '[overflow-anchor:none]'}>
        {isShown &&
          turns.map((turn) => (
            <Fragment key={turn.id}>
              <TurnView
                turn={turn}
                isLatest={isOnTile && isLast && turn === turns.at(-1)}
                foundId={found?.turnId === turn.id ? found.itemId : undefined}
                canRewind={isOnTile}
              />
              {Footer && <Footer turnId={turn.id} />}
            </Fragment>
          ))}
      </div>
    );
  },
  (before, after) =>
    before.isLast === after.isLast &&
    before.found === after.found &&
    areSame(before.turns, after.turns),
);

interface TurnsProps {
  turns: Turn[];
  /** These are the turns of a tile's own agent. */
  isOnTile?: boolean;
  found?: Match;
  /** Shown after each turn. It has to stay the same component. */
  Footer?: ComponentType<{ turnId: string }>;
}

/** A thread of any length, of which only the pages near the view are rendered. */
export function Turns({ turns, isOnTile = false, found, Footer }: TurnsProps) {
  // Pages are counted from one turn, so that they stay the same as others arrive at either end.
  const [originId, setOriginId] = useState(turns[0]?.id);
  const origin = turns.findLastIndex(({ id }) => id === originId);
  if (origin === -1 && turns[0]) setOriginId(turns[0].id);
  const foundAt = found ? turns.findIndex(({ id }) => id === found.turnId) : -1;
  const first = -Math.ceil(Math.max(origin, 0) / PAGE_TURNS);
  const count = Math.ceil((turns.length - origin) / PAGE_TURNS) - first;
  if (origin === -1) return null;
  return Array.from({ length: count }, (_, at) => {
    const end = origin + (first + at + 1) * PAGE_TURNS;
    const start = Math.max(end - PAGE_TURNS, 0);
    return (
      <Page
        key={first + at}
        turns={turns.slice(start, end)}
        isLast={at === count - 1}
        isOnTile={isOnTile}
        Footer={Footer}
        found={foundAt >= start && foundAt < end ? found : undefined}
      />
    );
  });
}
