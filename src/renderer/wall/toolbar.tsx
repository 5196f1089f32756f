import { needYou, tallyOf } from '../../shared/attention.js';
import { ActionButton } from '../app/action-button.js';
import { NEXT_THAT_NEEDS_ME, STOP_ALL } from '../app/commands.js';
import { useView } from '../app/view.js';
import { DemoLabel } from '../demo/demo-label.js';
import { useFleet } from '../host/use-host.js';
import { ALLOW_NOTIFICATIONS, usePermission } from '../notifications/permission.js';
import { agentsOnWall } from './order.js';

const TITLES = { wall: null, inbox: 'Needs you', history: 'History' };

function Tally({ projectId }: { projectId: string | null }) {
  const { working, queued, waiting, done } = useFleet((fleet) => {
    const agents = agentsOnWall(fleet, projectId);
    return { ...tallyOf(agents), done: agents.filter(({ status }) => status === 'done').length };
  });
  return (
    <p className="flex-1 truncate text-dim *:not-first:before:text-dim *:not-first:before:content-['_·_']">
      {working > 0 && <span>{working} working</span>}
      {queued > 0 && <span>{queued} queued</span>}
      {waiting > 0 && <span className="text-ask">{needYou(waiting)}</span>}
      {done > 0 && <span>{done} done</span>}
    </p>
  );
}

export function Toolbar() {
  const screen = useView((view) => view.screen);
  const projectId = useView((view) => view.projectId);
  const name = useFleet(({ projects }) =>
    projects.length === 1 ? projects[0]?.name : projects.find(({ id }) => id === projectId)?.name,
  );
  const isDemo = useFleet((fleet) => fleet.demo);
  const canAsk = usePermission((permission) => permission.canAsk);
  return (
    <div className="flex h-11 shrink-0 items-center gap-2 pl-1">
      <h1 className="truncate font-semibold">{TITLES[screen] ?? name ?? 'All projects'}</h1>
      {isDemo && <DemoLabel />}
      <Tally projectId={screen === 'wall' ? projectId : null} />
      {screen === 'inbox' && canAsk && <ActionButton action={ALLOW_NOTIFICATIONS} />}
      {screen !== 'inbox' && <ActionButton action={NEXT_THAT_NEEDS_ME} />}
      {screen === 'wall' && <ActionButton action={STOP_ALL} />}
    </div>
  );
}
