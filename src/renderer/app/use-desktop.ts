import { useEffect } from 'react';
import type { DesktopRequest, MenuSection } from '../../shared/bridge.js';
import type { Host } from '../host/hosts.js';
import { useHost } from '../host/use-host.js';
import { offeredIn, type Section } from './action.js';
import { CATALOG, everySection } from './catalog.js';
import { currentAgent } from './commands.js';
import { showAgent, showHost, showInInbox, useView } from './view.js';

const itemsOf = ({ offers }: Section) =>
  offers.map(({ label, keys, isOffered }) => ({ label, keys, isOffered }));

const menuOf = (host: Host): MenuSection[] => [
  ...CATALOG.forFleet(host).map((section) => ({ menu: section.name, items: itemsOf(section) })),
  ...CATALOG.forAgent(host, currentAgent(host)).map((section) => ({
    menu: 'Agent',
    items: itemsOf(section),
  })),
];

function serve(host: Host, request: DesktopRequest) {
  if (request.type === 'action') {
    // It might replace a dialog that has been typed into.
    if (useView.getState().dialog) return;
    offeredIn(everySection(host))
      .find(({ label }) => label === request.label)
      ?.run();
    return;
  }
  if (host.id !== 'local') showHost('local');
  if (request.type === 'agent') showAgent(request);
  else showInInbox(null);
}

/** Keeps the native menu in step, and does what is chosen there, in the tray or on a notification. */
export function useDesktop(): void {
  const host = useHost();
  useEffect(() => {
    const bridge = window.weft;
    if (!bridge) return undefined;
    let sent = '';
    const sendMenu = () => {
      const menu = menuOf(host);
      const text = JSON.stringify(menu);
      if (text !== sent) bridge.setMenu(menu);
      sent = text;
    };
    sendMenu();
    const stops = [
      host.fleet.store.subscribe(sendMenu),
      useView.subscribe(sendMenu),
      bridge.onRequest((request) => serve(host, request)),
    ];
    return () => stops.forEach((stop) => stop());
  }, [host]);
}
