import { useEffect, useState } from 'react';

const SETTLE_MS = 500;

/**
 * Whether `subject` has been on screen long enough for a press to be meant for it. A key pressed
 * before then starts the wait again, so that a run of typing never reaches it.
 */
export function useSettled(subject: string): boolean {
  const [settled, setSettled] = useState<string | null>(null);
  useEffect(() => {
    let timer: number | undefined;
    function stop() {
      clearTimeout(timer);
      window.removeEventListener('keydown', wait, true);
    }
    function wait() {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        stop();
        setSettled(subject);
      }, SETTLE_MS);
    }
    wait();
    window.addEventListener('keydown', wait, true);
    return () => {
      stop();
      setSettled(null);
    };
  }, [subject]);
  return settled === subject;
}
