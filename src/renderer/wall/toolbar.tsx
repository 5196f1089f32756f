import { needYou, tallyOf, waitsForUser } from '../../shared/attention.js';
import { ActionButton } from '../app/action-button.js';
import { NEXT_THAT_NEEDS_ME, STOP_ALL } from '../app/commands.js';
import { useView } from '../app/view.js';
import { DemoLabel } from '../demo/demo-label.js';
import { isLinked } from '../host/hosts.js';
import { fleetOf, useFleet } from '../host/use-host.js';
import { HistoryHostPicker } from '../hosts/host-field.js';
import { HostMark, Mark } from '../hosts/host-mark.js';
import { OnHost } from '../hosts/on-host.js';
import {
  everyOpenAgent,
  hostInView,
  hostsInView,
  isInReach,
  tilesInView,
  useHosts,
} from '../hosts/on-wall.js';
import { LandAllButton } from '../landing/land-all.js';
import { ALLOW_NOTIFICATIONS, usePermission } from '../notifications/permission.js';

const TITLES = { wall: null, inbox: 'Needs you', history: 'History' };

function projectName() {
  const { projectId } = useView.getState();
  const projects = hostsInView().flatMap((host) => fleetOf(host).projects);
  return (projects.length === 1 ? projects[0] : projects.find(({ id }) => id === projectId))?.name;
}

function Tally({ isOfWall }: { isOfWall: boolean }) {
  const { working, queued, waiting, done, unknown } = useHosts(() => {
    const all = isOfWall ? tilesInView() : everyOpenAgent();
    const agents = all.filter(isInReach);
    return {
      ...tallyOf(agents),
      done: agents.filter((agent) => agent.status === 'done' && !waitsForUser(agent)).length,
      unknown: all.length - agents.length,
    };
  });
  return (
    <p className="flex-1 truncate text-dim *:not-first:before:text-dim *:not-first:before:content-['_·_']">
      {working > 0 && <span>{working} working</span>}
      {queued > 0 && <span>{queued} queued</span>}
      {waiting > 0 && <span className="text-ask">{needYou(waiting)}</span>}
      {done > 0 && <span>{done} done</span>}
      {unknown > 0 && <span>{unknown} out of reach</span>}
    </p>
  );
}

export function Toolbar() {
  const screen = useView((view) => view.screen);
  const projectId = useView((view) => view.projectId);
  const name = useHosts(projectName);
  const hosts = useHosts(() => hostsInView().filter(isLinked));
  const shownHost = useHosts(hostInView);
  const isDemo = useFleet((fleet) => fleet.demo);
  const canAsk = usePermission((permission) => permission.canAsk);
  return (
    <div className="flex h-11 shrink-0 items-center gap-2 pl-1">
      <h1 className="truncate font-semibold">{TITLES[screen] ?? name ?? 'All projects'}</h1>
      {isDemo && <DemoLabel />}
      {screen === 'wall' && projectId !== null && <Mark name={shownHost.remoteName} />}
      {screen === 'history' && <HistoryHostPicker />}
      <Tally isOfWall={screen === 'wall'} />
      {screen === 'wall' &&
        hosts.map((host) => (
          <OnHost key={host.id} host={host}>
            <span className="hidden shrink-0 items-center gap-1 has-[button]:flex">
              <HostMark />
              <LandAllButton />
            </span>
          </OnHost>
        ))}
      {screen === 'inbox' && canAsk && <ActionButton action={ALLOW_NOTIFICATIONS} />}
      {screen !== 'inbox' && <ActionButton action={NEXT_THAT_NEEDS_ME} />}
      {screen === 'wall' && <ActionButton action={STOP_ALL} />}
    </div>
  );
}
