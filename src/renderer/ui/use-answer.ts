import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../shared/errors.js';

interface Settled<Answer> {
  key: string;
  round: number;
  answer?: Answer;
  error: string | null;
}

/** Asks the host once for each `key`. On `askAgain`, the last answer stays until the next is in. */
export function useAnswer<Answer>(key: string, ask: (signal: AbortSignal) => Promise<Answer>) {
  const [round, setRound] = useState(0);
  const [settled, setSettled] = useState<Settled<Answer>>();
  const request = useEffectEvent(ask);

  useEffect(() => {
    const abort = new AbortController();
    const settle = (result: Pick<Settled<Answer>, 'answer' | 'error'>) => {
      if (!abort.signal.aborted) setSettled({ key, round, ...result });
    };
    request(abort.signal).then(
      (answer) => settle({ answer, error: null }),
      (error: unknown) => settle({ error: messageOf(error) }),
    );
    return () => abort.abort();
  }, [key, round]);

  const current = settled?.key === key ? settled : undefined;
  return {
    answer: current?.answer,
    error: current?.error ?? null,
    isPending: current?.round !== round,
    askAgain: () => setRound((last) => last + 1),
  };
}
