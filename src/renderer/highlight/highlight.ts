import type { Highlight, HighlightRequest } from './messages.js';

const waiting = new Map<number, (highlight: Highlight) => void>();
let worker: Worker | undefined;
let nextId = 0;

function startWorker() {
  const started = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  started.addEventListener('message', ({ data }: MessageEvent<Highlight>) => {
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  });
  return started;
}

/** Starts the worker, and loads each language, on first use. */
export function highlight(request: Omit<HighlightRequest, 'id'>): Promise<Highlight> {
  const id = nextId++;
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker has none
  (worker ??= startWorker()).postMessage({ ...request, id });
  return new Promise((resolve) => waiting.set(id, resolve));
}
