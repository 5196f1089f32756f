import { Clock, FolderOpen, Inbox, LayoutGrid, Play, Plus, Search } from 'lucide-react';
import { tallyOf } from '../../shared/attention.js';
import { SEARCH } from '../app/catalog.js';
import { NEW_AGENT, newAgent } from '../app/commands.js';
import iconUrl from '../app/icon.svg';
import {
  openDialog,
  showHost,
  showInInbox,
  showProject,
  showScreen,
  useView,
} from '../app/view.js';
import { DemoRows } from '../demo/demo-rows.js';
import { useFleet, useHost } from '../host/use-host.js';
import { everyHost, everyOpenAgent, isInReach, projectCount, useHosts } from '../hosts/on-wall.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { SettingsDialog } from '../settings/settings-dialog.js';
import { spellKeys } from '../ui/key-hint.js';
import { HostSection, Projects } from './host-section.js';
import { Row } from './row.js';
import { Usage } from './usage.js';

function InboxRow({ isCurrent }: { isCurrent: boolean }) {
  const { waiting, unread } = useHosts(() => tallyOf(everyOpenAgent().filter(isInReach)));
  const count =
    waiting > 0 ? (
      <span className="text-ask">{waiting}</span>
    ) : (
      unread > 0 && (
        <>
          {unread}
          <span className="max-lg:hidden"> unread</span>
        </>
      )
    );
  return (
    <Row
      icon={<Inbox />}
      aside={count}
      title={`${waiting} waiting, ${unread} unread`}
      isCurrent={isCurrent}
      onClick={() => showInInbox(null)}
    >
      Needs you
    </Row>
  );
}

export function Sidebar() {
  const host = useHost();
  const projects = useHosts(projectCount);
  const remotes = useHosts(() => everyHost().slice(1));
  const isDemo = useFleet((fleet) => fleet.demo);
  const accountLabel = useFleet(({ account }) => account.label);
  const screen = useView((view) => view.screen);
  const showsAll = useView((view) => view.screen === 'wall' && view.projectId === null);
  return (
    <nav aria-label="Projects and agents" className="flex flex-col gap-px py-2 pl-2">
      <p className="mb-2 flex h-7 shrink-0 items-center gap-2 px-2 font-semibold">
        <img src={iconUrl} alt="" className="size-3.5" />
        Weft
      </p>
      <Row icon={<Plus />} aside={spellKeys(NEW_AGENT.keys)} onClick={newAgent}>
        New agent
      </Row>
      <InboxRow isCurrent={screen === 'inbox'} />
      <Row icon={<Search />} aside={spellKeys(SEARCH.keys)} onClick={() => void SEARCH.run(host)}>
        Search
      </Row>
      <Row icon={<Clock />} isCurrent={screen === 'history'} onClick={() => showScreen('history')}>
        History
      </Row>
      {isDemo && <DemoRows />}
      {!isDemo && projects > 0 && (
        <>
          <Row icon={<FolderOpen />} onClick={() => chooseFolder(host)}>
            Open a folder
          </Row>
          <Row icon={<Play />} onClick={() => showHost('demo')}>
            Try the demo
          </Row>
        </>
      )}
      {projects > 1 && (
        <Row icon={<LayoutGrid />} isCurrent={showsAll} onClick={() => showProject(null)}>
          All projects
        </Row>
      )}
      <div className="mb-2 min-h-0 flex-1 overflow-y-auto">
        <Projects />
        {remotes.map((far) => (
          <HostSection key={far.id} host={far} />
        ))}
      </div>
      {!isDemo && <Usage />}
      <div className="flex h-7 shrink-0 items-center justify-between pl-2 text-dim">
        <span className="truncate">{isDemo ? 'No account' : accountLabel}</span>
        <button
          type="button"
          className="h-7 shrink-0 rounded-md px-2 hover:bg-chosen hover:text-text"
          onClick={() => openDialog(<SettingsDialog />)}
        >
          Settings
        </button>
      </div>
    </nav>
  );
}
