import { useState } from 'react';
import type { Access } from '../../shared/agent.js';
import { NEW_AGENT_DRAFT } from '../../shared/fleet.js';
import { promptFault } from '../../shared/limits.js';
import type { Project } from '../../shared/project.js';
import { closeDialog, restoreWall, showAgent, useView } from '../app/view.js';
import { useDraft, useFleet, useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { CONTROL, SelectField } from '../ui/field.js';
import { submitOnEnter } from '../ui/keys.js';
import { type ModelChoice, ModelFields } from './model-fields.js';
import { USUAL_WORKSPACE, WorkspaceField } from './workspace-field.js';

const ACCESS_OPTIONS: { value: Access; label: string }[] = [
  { value: 'workspace-write', label: 'Write in its workspace' },
  { value: 'read-only', label: 'Read-only' },
];

const NOT_SHARED =
  'Agents cannot have worktrees here. Tick “Share the folder” to run this one in the folder itself.';

/** The project on the wall, or else that of the tile used last. */
function useProjectInView() {
  const projectId = useView((view) => view.projectId);
  const currentId = useView((view) => view.currentId);
  return useFleet(({ agents }) => projectId ?? agents[currentId ?? '']?.projectId);
}

export function NewAgentDialog() {
  const { api } = useHost();
  const projects = useFleet((fleet) => fleet.projects);
  const [prompt, typePrompt] = useDraft(NEW_AGENT_DRAFT);
  const [projectId, setProjectId] = useState(useProjectInView());
  const [choice, setChoice] = useState<ModelChoice>({ model: '', effort: '' });
  const [access, setAccess] = useState<Access>('workspace-write');
  const [workspace, setWorkspace] = useState(USUAL_WORKSPACE);
  const project = projects.find(({ id }) => id === projectId) ?? projects[0];

  async function start({ id: chosenId, noWorktrees }: Project) {
    const fault = promptFault(prompt);
    if (fault) throw new Error(fault);
    if (noWorktrees !== null && workspace.worktree) throw new Error(NOT_SHARED);
    const { id } = await api.agents.create({
      projectId: chosenId,
      prompt,
      model: choice.model || undefined,
      effort: choice.effort || undefined,
      access,
      ...workspace,
    });
    typePrompt('');
    closeDialog();
    restoreWall();
    showAgent({ id, projectId: chosenId });
  }

  if (!project) return null;
  return (
    <Dialog
      title="New agent"
      submitLabel="Start"
      onSubmit={() => start(project)}
      onClose={closeDialog}
    >
      <textarea
        aria-label="Prompt"
        placeholder={`What should it do in ${project.name}?`}
        className={`${CONTROL} field-sizing-content max-h-[35vh] min-h-28 resize-none`}
        value={prompt}
        onChange={(event) => typePrompt(event.target.value)}
        onKeyDown={submitOnEnter}
      />
      <div className="grid grid-cols-2 gap-3">
        {projects.length > 1 && (
          <div className="col-span-2">
            <SelectField
              label="Project"
              hint={project.path}
              value={project.id}
              options={projects.map(({ id, name }) => ({ value: id, label: name }))}
              onChange={(id) => {
                setProjectId(id);
                setWorkspace(USUAL_WORKSPACE);
              }}
            />
          </div>
        )}
        <ModelFields value={choice} onChange={setChoice} />
        <SelectField label="Access" value={access} options={ACCESS_OPTIONS} onChange={setAccess} />
        <WorkspaceField project={project} value={workspace} onChange={setWorkspace} />
      </div>
    </Dialog>
  );
}
