/** Whether `work` succeeded in time. It is not cancelled, and no timer is left behind. */
export function finishesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const settle = (finished: boolean) => () => {
      clearTimeout(timer);
      resolve(finished);
    };
    work.then(settle(true), settle(false));
  });
}
