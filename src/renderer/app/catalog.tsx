import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import { Palette } from '../palette/palette.js';
import { ShortcutList } from '../palette/shortcut-list.js';
import type { Catalog, FleetAction, Section } from './action.js';
import { AGENT_ACTIONS, FLEET_ACTIONS } from './actions.js';
import { currentAgent } from './commands.js';
import { reportRefusal } from './refusals.js';
import { openDialog } from './view.js';

export const SEARCH: FleetAction = {
  label: 'Search',
  keys: 'Mod+K',
  run: () => openDialog(<Palette catalog={CATALOG} />),
};

const LIST_SHORTCUTS: FleetAction = {
  label: 'Keyboard shortcuts',
  keys: 'Mod+/',
  run: (host) =>
    openDialog(
      <ShortcutList fleet={CATALOG.forFleet(host)} agent={CATALOG.forAgent(host, undefined)} />,
    ),
};

const attempt = (run: () => Promise<unknown> | void) => reportRefusal((async () => run())());

export const CATALOG: Catalog = {
  forFleet: (host) =>
    Object.entries({ ...FLEET_ACTIONS, Help: [SEARCH, LIST_SHORTCUTS] }).map(([name, actions]) => ({
      name,
      offers: actions.map((action) => ({
        label: action.label,
        keys: action.keys,
        isOffered: action.isOffered?.(fleetOf(host)) ?? true,
        run: () => attempt(() => action.run(host)),
      })),
    })),
  forAgent: (host, agent) =>
    Object.entries(AGENT_ACTIONS).map(([name, actions]) => ({
      name,
      offers: actions.map((action) => ({
        label: action.label,
        keys: action.keys,
        isOffered: agent !== undefined && (action.isOffered?.(agent, fleetOf(host)) ?? true),
        run: () => attempt(() => agent && action.run(host, agent)),
      })),
    })),
};

/** All that keys and the native menu can reach at this moment, the current tile's included. */
export const everySection = (host: Host): Section[] => [
  ...CATALOG.forFleet(host),
  ...CATALOG.forAgent(host, currentAgent(host)),
];
