import { once } from 'node:events';
import { connect } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { withSocketAddress } from '../host/socket-address.js';
import { Client } from './client.js';

/** Passes bytes between two streams and the host's socket, unread, until either side ends. */
export async function joinHost(home: string, input: Readable, output: Writable): Promise<void> {
  const client = new Client(home, 'background');
  try {
    // This link starts the host if need be, and keeps it from exiting before the handshake comes.
    await client.connect('local');
    const socket = await withSocketAddress(home, async (address) => {
      const opening = connect(address);
      await once(opening, 'connect');
      return opening;
    });
    for (const stream of [input, output, socket]) stream.on('error', () => socket.destroy());
    input.pipe(socket).pipe(output);
    await new Promise((resolve) => socket.once('close', resolve));
  } finally {
    input.destroy();
    await client.close();
  }
}
