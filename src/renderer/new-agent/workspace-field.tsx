import type { WorkspaceChoice } from '../../shared/api/workspace-choice.js';
import type { Project } from '../../shared/project.js';
import { useHost } from '../host/use-host.js';
import { CommandsNotice } from '../setup/commands-notice.js';
import { freeBranches, StartingFields } from '../setup/starting-fields.js';
import { CheckField, SelectField } from '../ui/field.js';
import { useAnswer } from '../ui/use-answer.js';

const SHARING = 'Edits go straight into your files, where other agents may be working too.';

const NOT_YET_KNOWN = { branches: [], remoteBranches: [], uncommittedFiles: 0 };

export const USUAL_WORKSPACE: WorkspaceChoice = { worktree: true };

interface WorkspaceFieldProps {
  project: Project;
  value: WorkspaceChoice;
  onChange: (value: WorkspaceChoice) => void;
}

function WorktreeFields({ project, value, onChange }: WorkspaceFieldProps) {
  const { api } = useHost();
  const { id } = project;
  const { answer: choices, error } = useAnswer(id, () => api.projects.startingChoices({ id }));
  const { worktree, baseBranch, takeOver } = value;
  const firstFree = choices && freeBranches(choices).find((name) => name !== baseBranch);
  const places = {
    worktree: { worktree: true, baseBranch },
    existing: { worktree: true, baseBranch, takeOver: firstFree },
    shared: { worktree: false },
  };
  const canTakeOver = (takeOver ?? firstFree) !== undefined;
  return (
    <>
      <SelectField<keyof typeof places>
        label="Workspace"
        hint={worktree ? error : SHARING}
        value={worktree ? (takeOver === undefined ? 'worktree' : 'existing') : 'shared'}
        options={[
          { value: 'worktree', label: 'Its own worktree' },
          ...(canTakeOver ? [{ value: 'existing', label: 'An existing branch' } as const] : []),
          { value: 'shared', label: 'Main checkout' },
        ]}
        onChange={(place) => onChange(places[place])}
      />
      {worktree && (
        <>
          <StartingFields
            project={project}
            choices={choices ?? NOT_YET_KNOWN}
            value={value}
            onChange={onChange}
          />
          <CommandsNotice projectId={project.id} />
        </>
      )}
    </>
  );
}

export function WorkspaceField(props: WorkspaceFieldProps) {
  const { project, value, onChange } = props;
  if (project.noWorktrees === null) return <WorktreeFields {...props} />;
  return (
    <div className="col-span-2 rounded-lg bg-raised p-2.5">
      <CheckField
        label="Share the folder"
        hint={`${project.noWorktrees} ${SHARING}`}
        value={!value.worktree}
        onChange={(shares) => onChange({ worktree: !shares })}
      />
    </div>
  );
}
