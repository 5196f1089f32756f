import { useState } from 'react';
import type { ForkFrom } from '../../shared/api/history.js';
import type { ForkPlan } from '../../shared/history.js';
import { closeDialog, showAgent } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { SelectField, TextField } from '../ui/field.js';

export function ForkDialog({ from, plan }: { from: ForkFrom; plan: ForkPlan }) {
  const { api } = useHost();
  const projects = useFleet((fleet) => fleet.projects);
  const [title, setTitle] = useState(plan.title);
  const [projectId, setProjectId] = useState(plan.projectId ?? projects[0]?.id ?? '');

  async function fork() {
    const agent = await api.history.fork({ ...from, title, projectId });
    closeDialog();
    showAgent(agent);
  }

  return (
    <Dialog title="Fork into a new tile" submitLabel="Fork" onSubmit={fork} onClose={closeDialog}>
      <TextField
        label="Title"
        value={title}
        onChange={setTitle}
        onFocus={(event) => event.target.select()}
      />
      {plan.projectId === null && (
        <SelectField
          label="Project"
          hint="The thread’s own folder is gone."
          value={projectId}
          options={projects.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setProjectId}
        />
      )}
      <p className="text-dim">
        The new agent gets the conversation to the end of{' '}
        {from.turnId ? 'that' : 'its last finished'} turn, and a worktree of its own. The original
        stays as it is.
      </p>
      <p>{plan.files}</p>
    </Dialog>
  );
}
