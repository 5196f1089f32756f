import type { WorkspaceChoice } from '../../shared/api/workspace-choice.js';
import type { Project } from '../../shared/project.js';
import { CheckField, SelectField } from '../ui/field.js';

const SHARING = 'Edits go straight into your files, where other agents may be working too.';

export const USUAL_WORKSPACE: WorkspaceChoice = { worktree: true };

interface WorkspaceFieldProps {
  project: Project;
  value: WorkspaceChoice;
  onChange: (value: WorkspaceChoice) => void;
}

export function WorkspaceField({ project, value, onChange }: WorkspaceFieldProps) {
  const sharesFolder = !value.worktree;
  if (project.noWorktrees !== null) {
    return (
      <div className="col-span-2 rounded-lg bg-raised p-2.5">
        <CheckField
          label="Share the folder"
          hint={`${project.noWorktrees} ${SHARING}`}
          value={sharesFolder}
          onChange={(shares) => onChange({ worktree: !shares })}
        />
      </div>
    );
  }
  return (
    <SelectField
      label="Workspace"
      hint={sharesFolder ? SHARING : `A new branch from ${project.branch ?? 'the current commit'}.`}
      value={sharesFolder ? 'shared' : 'worktree'}
      options={[
        { value: 'worktree', label: 'Its own worktree' },
        { value: 'shared', label: 'Main checkout' },
      ]}
      onChange={(place) => onChange({ worktree: place === 'worktree' })}
    />
  );
}
