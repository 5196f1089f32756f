import type { Frame } from '../../../shared/bridge.js';
import type { Channel } from '../channel.js';
import type { Route } from './route.js';

/**
 * Passes frames between a client and a remote host, unread, until either goes. They reach no
 * router on this machine, so the far side can answer its client and do nothing else.
 */
export async function relay(client: Channel, route: Route): Promise<void> {
  const left = new AbortController();
  const early: Frame[] = [];
  let link: Channel | undefined;
  client.once('close', () => {
    left.abort();
    link?.close();
  });
  client.on('frame', (frame) => (link ? link.send(frame) : early.push(frame)));

  // Why an attempt failed is in the fleet, for every client to see.
  link = await route.open(left.signal).catch(() => undefined);
  if (!link) return client.close();
  if (left.signal.aborted) return link.close();
  link.once('close', () => client.close());
  link.on('frame', (frame) => client.send(frame));
  for (const frame of early.splice(0)) link.send(frame);
}
