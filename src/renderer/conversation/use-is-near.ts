import { type RefObject, useEffect, useState } from 'react';

interface Watch {
  isWatched?: boolean;
  /** What to assume until the browser has looked. */
  atFirst?: boolean;
  /** Stay true from the first sighting on. */
  once?: boolean;
}

/** Whether an element is in its conversation's view, or within a screen of it. */
export function useIsNear(
  ref: RefObject<Element | null>,
  { isWatched = true, atFirst = false, once = false }: Watch,
): boolean {
  const [isNear, setNear] = useState(atFirst);
  const isOver = once && isNear;

  useEffect(() => {
    if (!ref.current || !isWatched || isOver) return;
    const sightings = new IntersectionObserver(
      (entries) => setNear(entries.at(-1)?.isIntersecting ?? false),
      { root: ref.current.closest('[data-viewport]'), rootMargin: '100% 0px' },
    );
    sightings.observe(ref.current);
    return () => sightings.disconnect();
  }, [isOver, isWatched, ref]);

  return isNear;
}
