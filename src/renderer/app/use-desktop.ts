import { useEffect } from 'react';
import type { DesktopRequest, MenuSection } from '../../shared/bridge.js';
import { anyFleet, type Host } from '../host/hosts.js';
import { goToAgent, homeHost, hostInView } from '../hosts/on-wall.js';
import { offeredIn, type Section } from './action.js';
import { CATALOG, everySection } from './catalog.js';
import { currentAgent } from './commands.js';
import { showHost, showInInbox, useView } from './view.js';

const itemsOf = ({ offers }: Section) =>
  offers.map(({ label, keys, isOffered }) => ({ label, keys, isOffered }));

const menuOf = (host: Host): MenuSection[] => [
  ...CATALOG.forFleet(host).map((section) => ({ menu: section.name, items: itemsOf(section) })),
  ...CATALOG.forAgent(host, currentAgent(host)).map((section) => ({
    menu: 'Agent',
    items: itemsOf(section),
  })),
];

function serve(request: DesktopRequest) {
  if (request.type === 'action') {
    // It might replace a dialog that has been typed into.
    if (useView.getState().dialog) return;
    offeredIn(everySection())
      .find(({ label }) => label === request.label)
      ?.run();
    return;
  }
  if (homeHost().id !== 'local') showHost('local');
  if (request.type === 'agent') goToAgent(request);
  else showInInbox(null);
}

/** Keeps the native menu in step, and does what is chosen there, in the tray or on a notification. */
export function useDesktop(): void {
  useEffect(() => {
    const bridge = window.weft;
    if (!bridge) return undefined;
    let sent = '';
    const sendMenu = () => {
      const menu = menuOf(hostInView());
      const text = JSON.stringify(menu);
      if (text !== sent) bridge.setMenu(menu);
      sent = text;
    };
    sendMenu();
    const stops = [
      anyFleet.subscribe(sendMenu),
      useView.subscribe(sendMenu),
      bridge.onRequest(serve),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);
}
