import { useState } from 'react';
import { messageOf } from '../../shared/errors.js';

/** Runs a request, and keeps its refusal to be shown beside the control that made it. */
export function useAction() {
  const [isPending, setPending] = useState(false);
  const [error, setError] = useState<string | null>(null);

  function run(action: () => Promise<unknown>) {
    setError(null);
    setPending(true);
    action()
      .catch((cause: unknown) => setError(messageOf(cause)))
      .finally(() => setPending(false));
  }

  return { run, isPending, error, clearError: () => setError(null) };
}
