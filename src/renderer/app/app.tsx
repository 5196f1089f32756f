import { useStore } from 'zustand';
import { Welcome } from '../account/welcome.js';
import { HistoryScreen } from '../history/history-screen.js';
import { hostOf } from '../host/hosts.js';
import { HostContext, useFleet } from '../host/use-host.js';
import { InboxScreen } from '../inbox/inbox-screen.js';
import { useNotifications } from '../notifications/use-notifications.js';
import { Sidebar } from '../sidebar/sidebar.js';
import { Button } from '../ui/button.js';
import { Toolbar } from '../wall/toolbar.js';
import { Wall } from '../wall/wall.js';
import { Banners } from './banners.js';
import { useShortcuts } from './shortcuts.js';
import { useDesktop } from './use-desktop.js';
import { showHost, useView } from './view.js';

const SCREENS = { wall: Wall, inbox: InboxScreen, history: HistoryScreen };

function Shell() {
  const isEmpty = useFleet(({ projects, demo }) => projects.length === 0 && !demo);
  const dialog = useView((view) => view.dialog);
  const screen = useView((view) => view.screen);
  const isFirstRun = isEmpty && screen === 'wall';
  const Screen = isFirstRun ? Welcome : SCREENS[screen];
  useShortcuts();
  useDesktop();
  useNotifications();
  return (
    <div className="isolate grid h-dvh grid-cols-[clamp(168px,17vw,236px)_1fr] grid-rows-1">
      <Sidebar />
      <main className="flex flex-col px-2 pb-2">
        {isFirstRun ? <div className="h-2" /> : <Toolbar />}
        <Banners withAccount={!isFirstRun} />
        <Screen />
      </main>
      {dialog}
    </div>
  );
}

function Connecting({ isDemo, fault }: { isDemo: boolean; fault: string | null }) {
  return (
    <main className="grid h-dvh place-content-center justify-items-center gap-3 p-8 text-dim">
      <h1>{isDemo ? 'Starting the demo…' : 'Connecting to Weft…'}</h1>
      {fault !== null && <p role="alert">{fault}</p>}
      {fault !== null && isDemo && (
        <Button onClick={() => showHost('local')}>Leave the demo</Button>
      )}
    </main>
  );
}

export function App() {
  const host = hostOf(useView((view) => view.hostId));
  const isLoaded = useStore(host.fleet.store, ({ state }) => state !== undefined);
  const fault = useStore(host.fleet.store, (fleet) => fleet.fault);
  if (!isLoaded) return <Connecting isDemo={host.id === 'demo'} fault={fault} />;
  return (
    <HostContext key={host.id} value={host}>
      <Shell />
    </HostContext>
  );
}
