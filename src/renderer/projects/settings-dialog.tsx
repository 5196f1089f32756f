import { useState } from 'react';
import type { Api } from '../../shared/contract.js';
import type { Project } from '../../shared/project.js';
import { closeDialog } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { Dialog, Modal, ModalTitle } from '../ui/dialog.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { CommandFields } from './command-fields.js';
import { awaitsUser } from './open-settings.js';
import { LandingFields, SandboxFields } from './setting-fields.js';

async function load({ projects }: Api, id: string) {
  const [view, caches] = await Promise.all([
    projects.commands({ id }),
    projects.packageCaches({ id }),
  ]);
  return { view, caches };
}

type Loaded = Awaited<ReturnType<typeof load>>;

function SettingsForm({ project, loaded }: { project: Project; loaded: Loaded }) {
  const { api } = useHost();
  const { id } = project;
  const [view, setView] = useState(loaded.view);
  const [commands, setCommands] = useState(view.commands);
  const [settings, setSettings] = useState(project.settings);
  const change = (changes: Partial<typeof settings>) => setSettings({ ...settings, ...changes });

  async function save() {
    // First, since confirming starts the agents that were waiting.
    await api.projects.configure({ id, ...settings });
    try {
      const shown = view.source === 'weft.json' ? view.commands : commands;
      if (view.fault === null) await api.projects.confirm({ id, commands: shown });
    } catch (error) {
      setView(await api.projects.commands({ id }));
      throw error;
    }
    closeDialog();
  }

  return (
    <Dialog
      wide
      title={`Settings for ${project.name}`}
      submitLabel={view.fault === null && awaitsUser(view) ? 'Confirm' : 'Save'}
      onSubmit={save}
      onClose={closeDialog}
    >
      <CommandFields
        view={view}
        confirmed={project.confirmed?.commands}
        value={commands}
        onChange={setCommands}
      />
      <SandboxFields value={settings} caches={loaded.caches} onChange={change} />
      <LandingFields value={settings} onChange={change} />
    </Dialog>
  );
}

export default function ProjectSettingsDialog({ projectId }: { projectId: string }) {
  const project = useFleet(({ projects }) => projects.find(({ id }) => id === projectId));
  const { api } = useHost();
  const { answer, ...asking } = useAnswer(projectId, () => load(api, projectId));
  if (project && answer) return <SettingsForm project={project} loaded={answer} />;

  return (
    <Modal className="grid max-w-3xl gap-4 overflow-y-auto p-5 unless-brief" onClose={closeDialog}>
      <ModalTitle>Project settings</ModalTitle>
      <Reading what="the project’s commands" {...asking} />
      <div className="flex justify-end">
        <Button onClick={closeDialog}>Close</Button>
      </div>
    </Modal>
  );
}
