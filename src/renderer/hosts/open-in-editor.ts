import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';

/** A remote host would open an editor on a screen that nobody is looking at. */
export async function openInEditor(
  host: Host,
  place: { id: string; path?: string; line?: number },
): Promise<unknown> {
  const { api, remoteName } = host;
  if (remoteName === null) return api.run.openInEditor(place);
  const folder = fleetOf(host).agents[place.id]?.cwd;
  throw new Error(
    `${place.path ?? 'This workspace'} is on ${remoteName}, in ${folder}. Open that folder with your editor’s own remote support, or use the agent’s terminal.`,
  );
}
