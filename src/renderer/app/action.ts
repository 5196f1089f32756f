import type { Agent } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';
import type { Host } from '../host/hosts.js';

/** The one description that menus, the palette, the shortcuts and their list all draw on. */
interface Action {
  /** No other action has it. */
  label: string;
  /** Such as `Mod+K` or `Mod+Shift+H`, where Mod is ⌘ on macOS and Ctrl elsewhere. */
  keys?: string;
}

/** Something to do with one agent. Its keys act on the current tile. */
export interface AgentAction extends Action {
  isOffered?(agent: Agent, fleet: Fleet): boolean;
  /** A rejection is shown above the wall. */
  run(host: Host, agent: Agent): Promise<unknown> | void;
}

/** Something to do that concerns no single agent. */
export interface FleetAction extends Action {
  isOffered?(fleet: Fleet): boolean;
  run(host: Host): Promise<unknown> | void;
}

/** An action, bound to what it would act on. */
export interface Offer extends Action {
  isOffered: boolean;
  run: () => void;
}

/** Offers that belong together. */
export interface Section {
  name: string;
  offers: Offer[];
}

/** Every action, in sections. With no agent, none of an agent's actions is offered. */
export interface Catalog {
  forFleet(host: Host): Section[];
  forAgent(host: Host, agent: Agent | undefined): Section[];
}

export const offeredIn = (sections: Section[]): Offer[] =>
  sections.flatMap(({ offers }) => offers.filter(({ isOffered }) => isOffered));
