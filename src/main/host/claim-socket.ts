import { once } from 'node:events';
import { chmod, mkdir, rm } from 'node:fs/promises';
import { connect, type Server } from 'node:net';
import { lock } from 'proper-lockfile';
import { codeOf } from '../../shared/errors.js';
import { runFolder, socketFile, withSocketAddress } from './socket-address.js';

const OWNER_ONLY = 0o700;

/** Waits long enough to outlast a lock whose owner was killed. */
const TAKEOVER_LOCK = {
  realpath: false,
  stale: 5000,
  retries: { retries: 200, factor: 1, minTimeout: 50 },
};

async function tryListen(server: Server, address: string): Promise<boolean> {
  try {
    await once(server.listen(address), 'listening');
    return true;
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') return false;
    throw error;
  }
}

/** Whether the file is there with no host behind it, as after a kill. */
async function isStale(address: string): Promise<boolean> {
  const probe = connect(address);
  try {
    await once(probe, 'connect');
    return false;
  } catch (error) {
    return codeOf(error) === 'ECONNREFUSED' || codeOf(error) === 'ENOTSOCK';
  } finally {
    probe.destroy();
  }
}

/** Listening on the data folder's socket is what makes a process its host. False if another is. */
export async function claimSocket(server: Server, home: string): Promise<boolean> {
  await mkdir(runFolder(home), { recursive: true, mode: OWNER_ONLY });
  await chmod(runFolder(home), OWNER_ONLY);

  return withSocketAddress(home, async (address) => {
    if (await tryListen(server, address)) return true;
    // Of two processes that find a socket stale, the slower must not remove the other's new one.
    const release = await lock(socketFile(home), TAKEOVER_LOCK);
    try {
      if (await isStale(address)) await rm(socketFile(home), { force: true });
      return await tryListen(server, address);
    } finally {
      await release();
    }
  });
}
