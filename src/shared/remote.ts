import type { Agent } from './agent.js';

export const MAX_REMOTES = 16;

export const UNREADABLE =
  'It sent something that Weft cannot read. Install this same Weft there again, and end the one that runs.';

export type RemoteId = `remote-${string}`;

/** A host on another machine, which the local host relays. */
export interface Remote {
  id: RemoteId;
  name: string;
  /** The user's own, such as `ssh box weft connect`. */
  command: string;
  /** Why the last link failed, with the remedy, until a new one is made. */
  fault: string | null;
}

/** For where only a title is shown, as in a notification. */
export const markedWith = (name: string, agent: Agent): Agent => ({
  ...agent,
  title: `${agent.title} · ${name}`,
});
