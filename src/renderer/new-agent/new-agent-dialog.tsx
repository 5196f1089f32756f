import { useMemo, useState } from 'react';
import { NEW_AGENT_DRAFT } from '../../shared/fleet.js';
import type { Project } from '../../shared/project.js';
import { AccountBanner } from '../account/account-banner.js';
import { reportRefusal } from '../app/refusals.js';
import { closeDialog, restoreWall, showAgent, useView } from '../app/view.js';
import { replaceSent, sendAndClear } from '../composer/message.js';
import { PromptBox } from '../composer/prompt-box.js';
import { useDraft, useFleet, useHost } from '../host/use-host.js';
import { HostField } from '../hosts/host-field.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField, SelectField } from '../ui/field.js';
import { AttemptFields, type FurtherAttempts } from './attempt-fields.js';
import { ACCESS_OPTIONS, type ModelChoice, ModelFields } from './model-fields.js';
import { startEach } from './start-each.js';
import { TaskListField } from './task-list-field.js';
import { parseTaskList } from './task-list.js';
import { USUAL_WORKSPACE, WorkspaceField } from './workspace-field.js';

const NOT_SHARED =
  'Agents cannot have worktrees here. Tick “Share the folder” to run this one in the folder itself.';

/** The project on the wall, or else that of the tile used last. */
function useProjectInView() {
  const projectId = useView((view) => view.projectId);
  const currentId = useView((view) => view.currentId);
  return useFleet(({ agents }) => projectId ?? agents[currentId ?? '']?.projectId);
}

/** What the host would choose, so that the fields show what will really be used. */
function useUsualModel(): ModelChoice {
  return useFleet(({ models, settings }) => {
    const model =
      models.find(({ id }) => id === settings.defaultModel) ??
      models.find(({ isDefault }) => isDefault);
    if (!model) return { model: '', effort: '' };
    const hasEffort = model.efforts.includes(settings.defaultEffort);
    return { model: model.id, effort: hasEffort ? settings.defaultEffort : model.defaultEffort };
  });
}

export function NewAgentDialog() {
  const host = useHost();
  const projects = useFleet((fleet) => fleet.projects);
  const [prompt] = useDraft(NEW_AGENT_DRAFT);
  const [projectId, setProjectId] = useState(useProjectInView());
  const usualModel = useUsualModel();
  const [choice, setChoice] = useState<ModelChoice>();
  const [access, setAccess] = useState(useFleet(({ settings }) => settings.defaultAccess));
  const [planning, setPlanning] = useState(false);
  const [workspace, setWorkspace] = useState(USUAL_WORKSPACE);
  const [wantsEach, setWantsEach] = useState(false);
  const [further, setFurther] = useState<FurtherAttempts>([]);
  const list = useMemo(() => parseTaskList(prompt), [prompt]);
  const isList = list.tasks.length > 1;
  const startsEach = isList && wantsEach;
  const project = projects.find(({ id }) => id === projectId) ?? projects[0];
  const first = choice ?? usualModel;
  const hasNewWorktree = !project?.noWorktrees && workspace.worktree && !workspace.takeOver;
  const canAttempt = hasNewWorktree && !startsEach;
  const attempts = [first, ...(canAttempt ? further : [])].map((each) => each ?? first);
  const place = useMemo(() => ({ projectId: project?.id ?? '' }), [project?.id]);

  async function start({ id: chosenId, noWorktrees }: Project) {
    const { dialog } = useView.getState();
    const [id] = await sendAndClear(host, NEW_AGENT_DRAFT, async ({ text, images }) => {
      if (noWorktrees !== null && workspace.worktree) throw new Error(NOT_SHARED);
      const common = { projectId: chosenId, images, ...choice, access, planning, ...workspace };
      if (startsEach) {
        let shown = text;
        return startEach(host.api, list, common, (left) => {
          replaceSent(host, NEW_AGENT_DRAFT, shown, left);
          shown = left;
        });
      }
      const wanted = { ...common, prompt: text };
      if (attempts.length === 1) return [(await host.api.agents.create(wanted)).id];
      const { ids, fault } = await host.api.agents.createAttempts({ ...wanted, attempts });
      if (fault !== null) reportRefusal(Promise.reject(new Error(fault)));
      return ids;
    });
    // The user has closed it and turned to something else.
    if (useView.getState().dialog !== dialog) return;
    closeDialog();
    restoreWall();
    if (id) showAgent({ id, projectId: chosenId });
  }

  if (!project) return null;
  const usualLabel = attempts.length > 1 ? `Start ${attempts.length} attempts` : 'Start';
  return (
    <Dialog
      title="New agent"
      submitLabel={startsEach ? `Start ${list.tasks.length} agents` : usualLabel}
      pendingText="Starting…"
      onSubmit={() => start(project)}
      onClose={closeDialog}
    >
      <PromptBox
        box={NEW_AGENT_DRAFT}
        label="Prompt"
        placeholder={`What should it do in ${project.name}? Use @ for files and $ for skills, or paste a list of tasks.`}
        look="dialog"
        place={place}
      />
      {isList && <TaskListField list={list} value={wantsEach} onChange={setWantsEach} />}
      <div className="-mb-2 empty:hidden">
        <AccountBanner />
      </div>
      <HostField />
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
        <ModelFields value={first} onChange={setChoice} isDefinite />
        <SelectField label="Access" value={access} options={ACCESS_OPTIONS} onChange={setAccess} />
        <WorkspaceField project={project} value={workspace} onChange={setWorkspace} />
        {canAttempt && <AttemptFields first={first} value={further} onChange={setFurther} />}
      </div>
      <CheckField label="Plan first" value={planning} onChange={setPlanning} />
    </Dialog>
  );
}
