import { useEffect } from 'react';
import { type AgentStatus, isBusy, needsUser } from '../../shared/agent.js';
import { showNextThatNeedsMe, stopAll } from '../app/commands.js';
import { keysOf, SHORTCUTS } from '../app/shortcuts.js';
import { useView } from '../app/view.js';
import { DemoLabel } from '../demo/demo-label.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { agentsOnWall } from './order.js';

const useStatuses = (projectId: string | null) =>
  useFleet((fleet) => agentsOnWall(fleet, projectId).map(({ status }) => status));

function Tally({ statuses }: { statuses: AgentStatus[] }) {
  const working = statuses.filter((status) => isBusy(status) && !needsUser(status)).length;
  const waiting = statuses.filter(needsUser).length;
  const done = statuses.filter((status) => status === 'done').length;
  return (
    <p className="flex-1 truncate text-dim *:not-first:before:text-dim *:not-first:before:content-['_·_']">
      {working > 0 && <span>{working} working</span>}
      {waiting > 0 && (
        <span className="text-ask">
          {waiting} {waiting === 1 ? 'needs' : 'need'} you
        </span>
      )}
      {done > 0 && <span>{done} done</span>}
    </p>
  );
}

export function Toolbar() {
  const host = useHost();
  const projectId = useView((view) => view.projectId);
  const name = useFleet(({ projects }) =>
    projects.length === 1 ? projects[0]?.name : projects.find(({ id }) => id === projectId)?.name,
  );
  const isDemo = useFleet((fleet) => fleet.demo);
  const statuses = useStatuses(projectId);
  const waiting = useStatuses(null).filter(needsUser).length;

  useEffect(() => {
    document.title = waiting > 0 ? `(${waiting}) Weft` : 'Weft';
  }, [waiting]);

  return (
    <div className="flex h-11 shrink-0 items-center gap-2 pl-1">
      <h1 className="truncate font-semibold">{name ?? 'All projects'}</h1>
      {isDemo && <DemoLabel />}
      <Tally statuses={statuses} />
      <Button disabled={waiting === 0} onClick={() => showNextThatNeedsMe(host)}>
        Next that needs me
        <span aria-hidden className="text-xs font-normal text-dim max-lg:hidden">
          {keysOf(SHORTCUTS.nextThatNeedsMe)}
        </span>
      </Button>
      <Button disabled={!statuses.some(isBusy)} onClick={() => stopAll(host)}>
        Stop all
      </Button>
    </div>
  );
}
