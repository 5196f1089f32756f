import { useIsLinked } from '../host/use-host.js';
import { Button } from './button.js';
import { Failure } from './failure.js';

interface ReadingProps {
  /** Such as "the changes". */
  what: string;
  error: string | null;
  /** Leave it out where Weft asks again by itself. */
  askAgain?: () => void;
}

/** Shown until the host has answered: that Weft is waiting, or why it failed. */
export function Reading({ what, error, askAgain }: ReadingProps) {
  const verb = useIsLinked() ? 'Reading' : 'Waiting for the host to send';
  if (error === null)
    return (
      <p className="text-dim unless-brief">
        {verb} {what}…
      </p>
    );
  return (
    <Failure title={`Weft could not read ${what}.`} cause={error}>
      {askAgain ? (
        <Button onClick={askAgain}>Try again</Button>
      ) : (
        <p className="text-dim">It keeps trying.</p>
      )}
    </Failure>
  );
}
