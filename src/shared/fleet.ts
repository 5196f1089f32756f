import type { Account, Model } from './account.js';
import type { Agent } from './agent.js';
import type { Project } from './project.js';
import type { Remote } from './remote.js';
import type { Settings } from './settings.js';

/** Something the user should know that belongs to no agent, such as a damaged state file. */
interface Notice {
  id: string;
  message: string;
}

export interface Overview {
  /** The model is scripted. */
  demo: boolean;
  projects: Project[];
  account: Account;
  models: Model[];
  settings: Settings;
  notices: Notice[];
  remotes: Remote[];
  /** How many removed agents `agents` leaves out. */
  olderRemoved: number;
}

/** Everything a client shows, apart from the conversations. */
export interface Fleet extends Overview {
  agents: Record<string, Agent>;
  /** Unsent text, by agent id or `NEW_AGENT_DRAFT`. */
  drafts: Record<string, string>;
}

export const NEW_AGENT_DRAFT = 'new-agent';

/** A message to all the selected agents. */
export const SELECTION_DRAFT = 'selection';

/** After a draft's key, this names the list of its images, one a line. */
export const IMAGES_SUFFIX = '.images';

export type FleetEvent =
  | { type: 'overview'; changes: Partial<Overview> }
  | { type: 'agent-added'; agent: Agent }
  | { type: 'agent-changed'; id: string; changes: Partial<Agent> }
  | { type: 'agent-archived'; id: string }
  | { type: 'draft'; key: string; text: string };

function withDraft(drafts: Fleet['drafts'], key: string, text: string): Fleet['drafts'] {
  const { [key]: _replaced, ...others } = drafts;
  return text === '' ? others : { ...others, [key]: text };
}

export function reduceFleet(fleet: Fleet, event: FleetEvent): Fleet {
  switch (event.type) {
    case 'overview':
      return { ...fleet, ...event.changes };
    case 'agent-added':
      return { ...fleet, agents: { ...fleet.agents, [event.agent.id]: event.agent } };
    case 'agent-changed': {
      const agent = fleet.agents[event.id];
      if (!agent) return fleet;
      return { ...fleet, agents: { ...fleet.agents, [event.id]: { ...agent, ...event.changes } } };
    }
    case 'agent-archived': {
      const { [event.id]: _archived, ...agents } = fleet.agents;
      return { ...fleet, agents, olderRemoved: fleet.olderRemoved + 1 };
    }
    case 'draft':
      return { ...fleet, drafts: withDraft(fleet.drafts, event.key, event.text) };
  }
}

export const inWallOrder = <T extends { position: number }>(agents: Iterable<T>): T[] =>
  [...agents].toSorted((a, b) => a.position - b.position);
