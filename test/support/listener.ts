import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A server that hangs up at once, for the length of the current test. */
export async function listen(...address: any[]) {
  const server = createServer((socket) => socket.end()).listen(...address);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return server.address() as AddressInfo;
}

/** A shell command that fails unless it can connect. */
export const connect = (address: string) => `node -e 'require("net").connect(${address})'`;
