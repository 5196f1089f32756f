import { useEffect } from 'react';
import { useStore } from 'zustand';
import { Welcome } from '../account/welcome.js';
import { HistoryScreen } from '../history/history-screen.js';
import { anyFleet, ownHost } from '../host/hosts.js';
import { OnHost } from '../hosts/on-host.js';
import {
  findHost,
  hostInView,
  leaveRemovedHosts,
  projectCount,
  useHosts,
} from '../hosts/on-wall.js';
import { InboxScreen } from '../inbox/inbox-screen.js';
import { useNotifications } from '../notifications/use-notifications.js';
import { Sidebar } from '../sidebar/sidebar.js';
import { Button } from '../ui/button.js';
import { Contained, ContainedDialog } from '../ui/contained.js';
import { Toolbar } from '../wall/toolbar.js';
import { Wall } from '../wall/wall.js';
import { Banners, IF_IT_HAS_QUIT } from './banners.js';
import { useShortcuts } from './shortcuts.js';
import { useDesktop } from './use-desktop.js';
import { showHost, useView } from './view.js';

function History() {
  return (
    <OnHost host={useHosts(hostInView)}>
      <HistoryScreen />
    </OnHost>
  );
}

const SCREENS = { wall: Wall, inbox: InboxScreen, history: History };

function OpenDialog() {
  const dialog = useView((view) => view.dialog);
  const host = useHosts(() => findHost(useView.getState().dialogHostId));
  return (
    dialog &&
    host && (
      <OnHost host={host}>
        <ContainedDialog>{dialog}</ContainedDialog>
      </OnHost>
    )
  );
}

function Shell() {
  const isEmpty = useHosts(() => projectCount() === 0 && useView.getState().homeId !== 'demo');
  const screen = useView((view) => view.screen);
  const isFirstRun = isEmpty && screen === 'wall';
  const Screen = isFirstRun ? Welcome : SCREENS[screen];
  useEffect(() => anyFleet.subscribe(leaveRemovedHosts), []);
  useShortcuts();
  useDesktop();
  useNotifications();
  return (
    <div className="isolate grid h-dvh grid-cols-[clamp(168px,17vw,236px)_1fr] grid-rows-1">
      <Sidebar />
      <main className="flex flex-col px-2 pb-2">
        {isFirstRun ? <div className="h-2" /> : <Toolbar />}
        <Banners />
        <Contained key={screen} what="This screen">
          <Screen />
        </Contained>
      </main>
      <OpenDialog />
    </div>
  );
}

function Connecting({ isDemo, fault }: { isDemo: boolean; fault: string | null }) {
  return (
    <main className="grid h-dvh place-content-center justify-items-center gap-3 p-8 text-dim">
      <h1>{isDemo ? 'Starting the demo…' : 'Connecting to Weft…'}</h1>
      {fault !== null && <p role="alert">{fault}</p>}
      {fault !== null && !isDemo && <p>{IF_IT_HAS_QUIT}</p>}
      {fault !== null && isDemo && (
        <Button onClick={() => showHost('local')}>Leave the demo</Button>
      )}
    </main>
  );
}

export function App() {
  const host = ownHost(useView((view) => view.homeId));
  const isLoaded = useStore(host.fleet.store, ({ state }) => state !== undefined);
  const fault = useStore(host.fleet.store, (fleet) => fleet.fault);
  if (!isLoaded) return <Connecting isDemo={host.id === 'demo'} fault={fault} />;
  return (
    <OnHost host={host}>
      <Shell />
    </OnHost>
  );
}
