const due = new Set<() => void>();

function flush() {
  const tasks = [...due];
  due.clear();
  for (const task of tasks) task();
}

document.addEventListener('visibilitychange', flush);

/** Runs each task once, with all the others, so that every tile's news shares one paint. */
export function inNextFrame(task: () => void): void {
  // A hidden tab gets no frames, yet has to learn when an agent needs the user.
  if (document.hidden) queueMicrotask(flush);
  else if (due.size === 0) requestAnimationFrame(flush);
  due.add(task);
}
