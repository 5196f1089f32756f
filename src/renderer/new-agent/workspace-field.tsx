import type { Project } from '../../shared/fleet.js';
import { CheckField, SelectField } from '../ui/field.js';

const SHARING = 'Edits go straight into your files, where other agents may be working too.';

interface WorkspaceFieldProps {
  project: Project;
  sharesFolder: boolean;
  onChange: (sharesFolder: boolean) => void;
}

export function WorkspaceField({ project, sharesFolder, onChange }: WorkspaceFieldProps) {
  if (project.noWorktrees !== null) {
    return (
      <div className="col-span-2 rounded-lg bg-raised p-2.5">
        <CheckField
          label="Share the folder"
          hint={`${project.noWorktrees} ${SHARING}`}
          value={sharesFolder}
          onChange={onChange}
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
      onChange={(value) => onChange(value === 'shared')}
    />
  );
}
