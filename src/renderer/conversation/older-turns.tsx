import { useEffect, useEffectEvent, useRef } from 'react';
import { Button } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { useAction } from '../ui/use-action.js';

/** Loads one page when scrolled into view. Give it the page's cursor as its key. */
export function OlderTurns({ load }: { load: () => Promise<void> }) {
  const ref = useRef<HTMLDivElement>(null);
  const { run, error } = useAction();
  const onSeen = useEffectEvent(() => run(load));

  useEffect(() => {
    const sightings = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      sightings.disconnect();
      onSeen();
    });
    if (ref.current) sightings.observe(ref.current);
    return () => sightings.disconnect();
  }, []);

  return (
    <div ref={ref} className="pt-2 text-center text-xs text-dim [overflow-anchor:none]">
      <ErrorText>{error}</ErrorText>
      {error ? <Button onClick={() => run(load)}>Try again</Button> : 'Loading earlier turns…'}
    </div>
  );
}
