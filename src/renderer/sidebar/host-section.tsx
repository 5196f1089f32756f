import { FolderOpen, Server, SlidersHorizontal, Unplug } from 'lucide-react';
import { openDialog } from '../app/view.js';
import { type Host, isLinked, isLoaded } from '../host/hosts.js';
import { useFleet } from '../host/use-host.js';
import { OnHost } from '../hosts/on-host.js';
import { useHosts } from '../hosts/on-wall.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { SettingsDialog } from '../settings/settings-dialog.js';
import { IconButton } from '../ui/button.js';
import { ClosedAgents } from './closed-agents.js';
import { ProjectSection } from './project-section.js';

export function Projects() {
  const projects = useFleet((fleet) => fleet.projects);
  return (
    <>
      {projects.map((project) => (
        <ProjectSection key={project.id} project={project} />
      ))}
      <ClosedAgents />
    </>
  );
}

export function HostSection({ host }: { host: Host }) {
  const [isUp, hasFleet] = useHosts(() => [isLinked(host), isLoaded(host)]);
  const name = host.remoteName ?? '';
  return (
    <OnHost host={host}>
      <section aria-label={name} className="mt-3.5 border-t pt-2 [&>:nth-child(2)]:mt-0">
        <div className="flex h-7 items-center pl-2">
          {isUp ? <Server className="text-dim" /> : <Unplug className="text-dim" />}
          <span className="ml-2 flex-1 truncate font-medium">{name}</span>
          {isUp ? (
            <>
              <IconButton
                icon={FolderOpen}
                label={`Open a folder on ${name}`}
                onClick={() => chooseFolder(host)}
              />
              <IconButton
                icon={SlidersHorizontal}
                label={`Configure ${name}`}
                onClick={() => openDialog(<SettingsDialog />)}
              />
            </>
          ) : (
            <span className="shrink-0 px-2 text-xs text-dim">No link</span>
          )}
        </div>
        {hasFleet && <Projects />}
      </section>
    </OnHost>
  );
}
