import { useEffect, useState } from 'react';
import type { Api } from '../../shared/contract.js';
import { messageOf } from '../../shared/errors.js';
import { useHost } from '../host/use-host.js';

interface Answer<Value> {
  value?: Value;
  error?: string;
}

/** Asks the host about `id`, and again when that changes. Define `ask` outside the component. */
export function useAnswer<Value>(ask: (api: Api, id: string) => Promise<Value>, id: string) {
  const host = useHost();
  const [last, setLast] = useState<{ id: string; answer: Answer<Value> }>();
  useEffect(() => {
    let isWanted = true;
    void ask(host.api, id)
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      .then((answer) => isWanted && setLast({ id, answer }));
    return () => {
      isWanted = false;
    };
  }, [ask, host, id]);
  const answer: Answer<Value> = last?.id === id ? last.answer : {};
  return answer;
}
