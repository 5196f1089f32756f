import { lazy, Suspense } from 'react';

const TerminalView = lazy(() => import('./terminal-view.js'));

export function TerminalPane({ agentId }: { agentId: string }) {
  return (
    <Suspense>
      <TerminalView key={agentId} agentId={agentId} />
    </Suspense>
  );
}
