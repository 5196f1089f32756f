import type { Project } from '../../shared/project.js';
import { useFleet, useHost } from '../host/use-host.js';
import { openProjectSettings } from '../projects/open-settings.js';
import { Button } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { useAction } from '../ui/use-action.js';
import { Rows } from './rows.js';

interface LeaveProps {
  /** Runs what replaces the Settings dialog. */
  leave: (next: () => void) => void;
}

function ProjectRow({ project: { id, name, path }, leave }: LeaveProps & { project: Project }) {
  const { api } = useHost();
  const { run, error } = useAction();
  return (
    <li className="grid gap-1">
      <div className="flex items-center gap-2">
        <div className="flex-1">
          <p className="truncate font-medium">{name}</p>
          <p title={path} className="truncate text-xs text-dim">
            {path}
          </p>
        </div>
        <Button
          aria-label={`Settings of ${name}`}
          onClick={() => leave(() => openProjectSettings(id))}
        >
          Settings…
        </Button>
        <Button
          aria-label={`Stop trusting ${name}`}
          onClick={() => run(() => api.projects.forget({ id }))}
        >
          Stop trusting
        </Button>
      </div>
      <ErrorText>{error}</ErrorText>
    </li>
  );
}

export function TrustedProjects({ leave }: LeaveProps) {
  const projects = useFleet((fleet) => fleet.projects);
  return (
    <>
      <p className="text-dim">
        {projects.length === 0
          ? 'You have not trusted any folder yet.'
          : 'The folders that you have trusted. Weft keeps this list itself, apart from Codex’s. Taking one off it changes none of its files.'}
      </p>
      <Rows label="Trusted projects">
        {projects.map((project) => (
          <ProjectRow key={project.id} project={project} leave={leave} />
        ))}
      </Rows>
    </>
  );
}
