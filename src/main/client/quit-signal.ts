/** Calls `quit` once. The listeners stay, because `atomically` raises each signal a second time. */
export function onQuitSignal(quit: () => void): void {
  let called = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      if (called) return;
      called = true;
      quit();
    });
  }
}
