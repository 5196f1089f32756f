import { lazy, Suspense } from 'react';

const ThreadBrowser = lazy(async () => ({
  default: (await import('./thread-browser.js')).ThreadBrowser,
}));

export function HistoryScreen() {
  return (
    <Suspense>
      <ThreadBrowser />
    </Suspense>
  );
}
