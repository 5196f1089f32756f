import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import { homeHost, hostInView } from '../hosts/on-wall.js';
import { Palette } from '../palette/palette.js';
import { ShortcutList } from '../palette/shortcut-list.js';
import type { Catalog, FleetAction, Section } from './action.js';
import { AGENT_ACTIONS, FLEET_ACTIONS } from './actions.js';
import { currentAgent } from './commands.js';
import { reportRefusal } from './refusals.js';
import { actOn, openDialog } from './view.js';

export const SEARCH: FleetAction = {
  label: 'Search',
  keys: 'Mod+K',
  run: () => openDialog(<Palette catalog={CATALOG} />, hostInView().id),
};

const LIST_SHORTCUTS: FleetAction = {
  label: 'Keyboard shortcuts',
  keys: 'Mod+/',
  run: (host) =>
    openDialog(
      <ShortcutList fleet={CATALOG.forFleet(host)} agent={CATALOG.forAgent(host, undefined)} />,
      homeHost().id,
    ),
};

function attempt(host: Host, run: () => Promise<unknown> | void) {
  actOn(host.id);
  reportRefusal((async () => run())());
}

export const CATALOG: Catalog = {
  forFleet: (host) =>
    Object.entries({ ...FLEET_ACTIONS, Help: [SEARCH, LIST_SHORTCUTS] }).map(([name, actions]) => ({
      name,
      offers: actions.map((action) => ({
        label: action.label,
        keys: action.keys,
        isOffered: action.isOffered?.(fleetOf(host)) ?? true,
        run: () => attempt(host, () => action.run(host)),
      })),
    })),
  forAgent: (host, agent) =>
    Object.entries(AGENT_ACTIONS).map(([name, actions]) => ({
      name,
      offers: actions.map((action) => ({
        label: action.label,
        keys: action.keys,
        isOffered: agent !== undefined && (action.isOffered?.(agent, fleetOf(host)) ?? true),
        run: () => attempt(host, () => agent && action.run(host, agent)),
      })),
    })),
};

/** All that keys and the native menu can reach at this moment, the current tile's included. */
export const everySection = (host = hostInView()): Section[] => [
  ...CATALOG.forFleet(host),
  ...CATALOG.forAgent(host, currentAgent(host)),
];
