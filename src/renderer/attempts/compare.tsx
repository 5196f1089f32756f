import { lazy, Suspense } from 'react';
import type { Agent } from '../../shared/agent.js';
import { openDialog } from '../app/view.js';

const AttemptsDialog = lazy(() => import('./attempts-dialog.js'));

export const compareAttempts = ({ attemptGroup }: Agent): void =>
  openDialog(
    <Suspense>
      <AttemptsDialog group={attemptGroup} />
    </Suspense>,
  );
