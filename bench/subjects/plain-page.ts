import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import type { Stream } from '../stream.js';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const BATCH_MS = 33;

const tileAt = ({ x, y, width, height }: Box) =>
  `<article style="left:${x}px;top:${y}px;width:${width}px;height:${height}px"><div> </div></article>`;

const pageOf = (grid: Box[]) => `<!doctype html><meta charset="utf-8">
<style>
  body { height: 100vh; margin: 0; font: 13px/1.5 sans-serif; white-space: pre-wrap }
  article { position: absolute; display: flex; flex-direction: column-reverse; overflow: auto; contain: strict }
  div { margin-bottom: auto }
</style>
${grid.map(tileAt).join('')}
<script>
  const texts = [...document.querySelectorAll('div')].map((div) => div.firstChild);
  new WebSocket('ws://' + location.host).onmessage = ({ data }) =>
    JSON.parse(data).forEach((text, at) => text && texts[at].appendData(text));
</script>`;

/** The floor: the same text, appended in batches to bare text nodes in the same grid. */
export async function servePlainPage(stream: Stream, grid: Box[]) {
  const server = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(grid)),
  );
  new WebSocketServer({ server }).once('connection', (socket) => {
    const batch = grid.map(() => '');
    const timer = setInterval(() => {
      if (batch.some(Boolean)) socket.send(JSON.stringify(batch));
      batch.fill('');
    }, BATCH_MS);
    socket.once('close', () => clearInterval(timer));
    void Promise.all(
      grid.map(async (_box, at) => {
        for await (const delta of stream.deltas()) batch[at] += delta;
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close(),
  };
}
