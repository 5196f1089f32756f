import { lazy, Suspense } from 'react';

const ThreadBrowser = lazy(() => import('./thread-browser.js'));

export function HistoryScreen() {
  return (
    <Suspense>
      <ThreadBrowser />
    </Suspense>
  );
}
