import type { Agent } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';
import type { Host } from '../host/hosts.js';

/** Something to do with one agent. Its tile's menu and the palette both offer it. */
export interface AgentAction {
  label: string;
  isOffered?(agent: Agent, fleet: Fleet): boolean;
  /** A rejection is shown above the wall. */
  run(host: Host, agent: Agent): Promise<unknown> | void;
}

/** Something to do that concerns no single agent. The palette offers it. */
export interface FleetAction {
  label: string;
  isOffered?(fleet: Fleet): boolean;
  run(host: Host): Promise<unknown> | void;
}
