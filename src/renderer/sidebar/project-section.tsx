import { SlidersHorizontal } from 'lucide-react';
import type { Project } from '../../shared/project.js';
import { showAgent, showProject, useView } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { AgentIcon } from '../hosts/agent-icon.js';
import { openProjectSettings } from '../projects/open-settings.js';
import { shownStatus } from '../tile/status.js';
import { IconButton } from '../ui/button.js';
import { agentsOnWall } from '../wall/order.js';
import { Row } from './row.js';

function AgentRow({ id, projectId }: { id: string; projectId: string }) {
  const title = useFleet(({ agents }) => agents[id]?.title ?? '');
  const status = useFleet(({ agents }) => (agents[id] ? shownStatus(agents[id]) : 'idle'));
  const isCurrent = useView((view) => view.screen === 'wall' && view.currentId === id);
  return (
    <Row
      icon={<AgentIcon status={status} />}
      title={title}
      isCurrent={isCurrent}
      onClick={() => showAgent({ id, projectId })}
    >
      {title}
    </Row>
  );
}

export function ProjectSection({ project }: { project: Project }) {
  const ids = useFleet((fleet) => agentsOnWall(fleet, project.id).map(({ id }) => id));
  const host = useHost();
  const isShown = useView((view) => view.projectId === project.id && view.chosenHostId === host.id);
  return (
    <div className="mt-3.5 grid gap-px">
      <div className="flex items-center">
        <button
          type="button"
          title={project.path}
          aria-current={isShown}
          className={`flex h-7 flex-1 items-center justify-between gap-2 rounded-md px-2 text-xs -outline-offset-2 hover:bg-chosen ${isShown ? 'font-semibold' : 'text-dim'}`}
          onClick={() => showProject(project.id)}
        >
          <span className="truncate">{project.name}</span>
          <span className="max-w-1/2 truncate font-normal text-dim">{project.branch}</span>
        </button>
        <IconButton
          icon={SlidersHorizontal}
          label={`Configure ${project.name}`}
          onClick={() => openProjectSettings(project.id)}
        />
      </div>
      {ids.map((id) => (
        <AgentRow key={id} id={id} projectId={project.id} />
      ))}
    </div>
  );
}
