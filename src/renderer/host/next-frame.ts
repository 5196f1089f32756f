const due = new Set<() => void>();

function flush() {
  const tasks = [...due];
  due.clear();
  for (const task of tasks) task();
}

/** Runs each task once, with all the others, so that every tile's news shares one paint. */
export function inNextFrame(task: () => void): void {
  if (due.size === 0) requestAnimationFrame(flush);
  due.add(task);
}
