import type { Answer } from '../../shared/ask.js';
import { useHost } from '../host/use-host.js';
import { useAction } from '../ui/use-action.js';
import type { Asker } from './groups.js';
import { useSettled } from './use-settled.js';

export interface Answering {
  isReady: boolean;
  error: string | null;
  /** Does nothing until it is ready. */
  answer(askers: Asker[], answer: Answer): void;
}

/** Takes answers only once the askers on screen, and what is `shown` of them, have stood still. */
export function useAnswering(onScreen: Asker[], shown = ''): Answering {
  const { api } = useHost();
  const { run, isPending, error } = useAction();
  const isReady = useSettled(onScreen.map(({ ask }) => ask.id).join() + shown) && !isPending;
  return {
    isReady,
    error,
    answer(askers, answer) {
      const send = ({ agent, ask }: Asker) =>
        api.agents.answer({ id: agent.id, askId: ask.id, answer });
      if (isReady) run(() => Promise.all(askers.map(send)));
    },
  };
}
