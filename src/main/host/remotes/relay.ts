import type { WebSocket } from 'ws';
import { sendFrame } from '../frames.js';
import type { Route } from './route.js';

type Frame = Buffer | string;

const onFrame = (from: WebSocket, take: (frame: Frame) => void) =>
  from.on('message', (data: Buffer, isBinary) => take(isBinary ? data : data.toString()));

/**
 * Passes frames between a client and a remote host, unread, until either goes. They reach no
 * router on this machine, so the far side can answer its client and do nothing else.
 */
export async function relay(client: WebSocket, route: Route): Promise<void> {
  const left = new AbortController();
  const early: Frame[] = [];
  let link: WebSocket | undefined;
  client.once('close', () => {
    left.abort();
    link?.close();
  });
  onFrame(client, (frame) => (link ? sendFrame(link, frame) : early.push(frame)));

  // Why an attempt failed is in the fleet, for every client to see.
  link = await route.open(left.signal).catch(() => undefined);
  if (!link) return client.close();
  if (left.signal.aborted) return link.close();
  link.once('close', () => client.close());
  onFrame(link, (frame) => sendFrame(client, frame));
  for (const frame of early.splice(0)) sendFrame(link, frame);
}
