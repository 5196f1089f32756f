import type { Highlight, HighlightRequest } from './messages.js';
import { tokenize } from './tokenize.js';

addEventListener('message', ({ data: request }: MessageEvent<HighlightRequest>) => {
  void tokenize(request)
    .catch(() => [])
    .then((lines) => postMessage({ id: request.id, lines } satisfies Highlight));
});
