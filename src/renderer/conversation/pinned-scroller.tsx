import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { IconButton } from '../ui/button.js';
import { Scroller } from '../ui/scroller.js';

const BOTTOM_SLACK = 8;
const UNPIN = 'unpin';

/** Stops the scroller around `element` from following its content. */
export const unpin = (element: Element) =>
  element.dispatchEvent(new Event(UNPIN, { bubbles: true }));

interface PinnedScrollerProps {
  label: string;
  /** Hears whether the reader has left the bottom. */
  onAway?: (isAway: boolean) => void;
  children: ReactNode;
}

/** Follows its content while at the bottom. Elsewhere, scroll anchoring holds the line being read. */
export function PinnedScroller({ label, onAway, children }: PinnedScrollerProps) {
  const viewportRef = useRef<HTMLDivElement>(null);
  const [isAway, setAway] = useState(false);

  useEffect(() => onAway?.(isAway), [isAway, onAway]);

  useLayoutEffect(() => {
    const viewport = viewportRef.current;
    if (!viewport?.firstElementChild) return;
    let isPinned = true;
    let lastTop = 0;

    const noteScroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = viewport;
      // Content that grows under a pinned view is not the user scrolling away.
      if (scrollHeight - scrollTop - clientHeight <= BOTTOM_SLACK) isPinned = true;
      else if (scrollTop < lastTop) isPinned = false;
      // Browsers don't anchor at the very top, which is where older turns arrive.
      if (!isPinned && scrollTop < 1) viewport.scrollTop = 1;
      lastTop = scrollTop;
      setAway(!isPinned);
    };
    // Unfolding a row is reading, so that row stays where it was clicked.
    const noteUnfolding = ({ target }: Event) => {
      if (target instanceof Element && target.closest('[aria-expanded=false]')) isPinned = false;
    };
    const letGo = () => (isPinned = false);
    const resizes = new ResizeObserver(() => {
      if (!isPinned) return noteScroll();
      viewport.scrollTop = viewport.scrollHeight;
      lastTop = viewport.scrollTop;
    });

    resizes.observe(viewport);
    resizes.observe(viewport.firstElementChild);
    viewport.addEventListener('scroll', noteScroll, { passive: true });
    viewport.addEventListener('click', noteUnfolding);
    viewport.addEventListener(UNPIN, letGo);
    return () => {
      resizes.disconnect();
      viewport.removeEventListener('scroll', noteScroll);
      viewport.removeEventListener('click', noteUnfolding);
      viewport.removeEventListener(UNPIN, letGo);
    };
  }, []);

  const toBottom = () => viewportRef.current?.scrollTo({ top: viewportRef.current.scrollHeight });

  return (
    <div className="relative min-h-2 flex-1">
      <Scroller
        ref={viewportRef}
        label={label}
        data-viewport
        className={`absolute inset-0 overflow-x-hidden contain-strict ${isAway ? '' : '[overflow-anchor:none]'}`}
      >
        <div className="mx-auto max-w-3xl px-3 pt-1 pb-3">{children}</div>
      </Scroller>
      {isAway && (
        <div className="absolute right-3 bottom-2 rounded-md border bg-raised">
          <IconButton icon={ArrowDown} label="Jump to the latest" onClick={toBottom} />
        </div>
      )}
    </div>
  );
}
