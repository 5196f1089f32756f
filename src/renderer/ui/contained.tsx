import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors.js';
import { closeDialog } from '../app/view.js';
import { Button, ButtonRow } from './button.js';
import { Dialog } from './dialog.js';
import { ErrorBoundary } from './error-boundary.js';
import { Failure } from './failure.js';
import { MissingCodeError } from './on-demand.js';

function NotShown({ what, error, retry }: { what: string; error: unknown; retry: () => void }) {
  return (
    <Failure title={`${what} could not be shown.`} cause={messageOf(error)}>
      <ButtonRow>
        {/* A browser remembers a failed import until the page is loaded again. */}
        {!(error instanceof MissingCodeError) && <Button onClick={retry}>Try again</Button>}
        <Button onClick={() => location.reload()}>Reload</Button>
      </ButtonRow>
    </Failure>
  );
}

/** If what is inside cannot be drawn, it says so in its place. `what` is such as "This tile". */
export function Contained({ what, children }: { what: string; children: ReactNode }) {
  const fallback = (error: unknown, retry: () => void) => (
    <div className="min-h-0 flex-1 overflow-y-auto p-3">
      <NotShown what={what} error={error} retry={retry} />
    </div>
  );
  return <ErrorBoundary fallback={fallback}>{children}</ErrorBoundary>;
}

const failedDialog = (error: unknown, retry: () => void) => (
  <Dialog title="Something went wrong" onClose={closeDialog}>
    <NotShown what="This dialog" error={error} retry={retry} />
  </Dialog>
);

export function ContainedDialog({ children }: { children: ReactNode }) {
  return <ErrorBoundary fallback={failedDialog}>{children}</ErrorBoundary>;
}
