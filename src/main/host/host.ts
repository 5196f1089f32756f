import { join } from 'node:path';
import type { HostId } from '../../shared/bridge.js';
import { ApiServer, type Serve, serveRouter } from './api-server.js';
import { claimSocket } from './claim-socket.js';
import { type Core, type CoreOptions, openCore } from './core.js';
import { whenIdle } from './idle.js';
import { readManifest, rendererFolder } from './locations.js';
import { relay } from './remotes/relay.js';
import { runFolder } from './socket-address.js';
import { createSocketServer } from './socket-server.js';
import { WebServer } from './web-server.js';

export interface Host {
  /** Ends every agent's processes, then gives up the socket. */
  close(): Promise<void>;
}

export interface HostOptions {
  /** Makes it a background host: called once it has no work and no client, to close it. */
  onIdle?: () => void;
}

type CoreId = 'local' | 'demo';

type ServedCore = Core & { serve: Serve };

const OPENERS: Record<CoreId, (options: CoreOptions) => Promise<Core>> = {
  local: openCore,
  async demo(options) {
    const { openDemoCore } = await import('./demo-core.js');
    return openDemoCore({ ...options, home: join(options.home, 'demo') });
  },
};

/** Becomes the host of a data folder, or returns nothing if another process is. */
export async function startHost(
  home: string,
  { onIdle }: HostOptions = {},
): Promise<Host | undefined> {
  const cores = new Map<CoreId, Promise<ServedCore>>();
  const opened = new Set<Core>();
  const { version } = readManifest();
  const api = new ApiServer(serviceOf);
  const web = new WebServer(api, rendererFolder());

  async function serviceOf(id: HostId): Promise<Serve> {
    const { serve, remotes } = await coreOf(id === 'demo' ? id : 'local');
    const route = id === 'local' || id === 'demo' ? undefined : remotes?.routeTo(id);
    return route ? (client) => void relay(client, route) : serve;
  }

  function coreOf(id: CoreId): Promise<ServedCore> {
    let core = cores.get(id);
    if (!core) {
      const opening = OPENERS[id]({
        home,
        runFolder: runFolder(home),
        serveWeb: (port) => web.serve(port),
      });
      core = opening.then((open) => ({ ...open, serve: serveRouter(open.router, open.replies) }));
      cores.set(id, core);
      // The client that asked is told why, and the next one gets a new attempt.
      core.then(
        (open) => opened.add(open),
        () => cores.delete(id),
      );
    }
    return core;
  }

  const server = createSocketServer(api, {
    version,
    pid: process.pid,
    isBackground: Boolean(onIdle),
  });
  if (!(await claimSocket(server, home))) return undefined;
  if (onIdle) whenIdle(api, () => [...opened].some((core) => core.hasWork()), onIdle);

  async function close() {
    api.close();
    web.close();
    const closings = [...cores.values()].map((opening) =>
      opening.then(
        (core) => core.close(),
        () => undefined,
      ),
    );
    // The next host may only begin once this one has written its last.
    await Promise.allSettled(closings);
    server.close();
    await Promise.all(closings);
  }

  let closing: Promise<void> | undefined;
  return { close: () => (closing ??= close()) };
}
