import type { WorkspaceChoice } from '../../shared/api/workspace-choice.js';
import type { Project } from '../../shared/project.js';
import type { StartingChoices } from '../../shared/setup.js';
import { counted } from '../../shared/words.js';
import { CheckField, SelectField } from '../ui/field.js';

const FETCHED = 'Fetched first.';

const optionOf = (name: string) => ({ value: name, label: name });

/** Git lets a branch be checked out in one place only. */
export function freeBranches({ branches, remoteBranches }: StartingChoices): string[] {
  const local = new Set(branches.map(({ name }) => name));
  return [
    ...branches.flatMap(({ name, isCheckedOut }) => (isCheckedOut ? [] : name)),
    ...remoteBranches.filter((name) => !local.has(name.slice(name.indexOf('/') + 1))),
  ];
}

interface StartingFieldsProps {
  project: Project;
  choices: StartingChoices;
  value: WorkspaceChoice;
  onChange: (value: WorkspaceChoice) => void;
}

/** What a worktree begins with. */
export function StartingFields({ project, choices, value, onChange }: StartingFieldsProps) {
  const { branches, remoteBranches, uncommittedFiles: count } = choices;
  const { baseBranch, takeOver } = value;
  const others = branches.map(({ name }) => name).filter((name) => name !== project.branch);
  const uncommitted = `The main checkout has uncommitted changes in ${counted(count, 'file')}`;
  const unseen = `${uncommitted}, which the agent won’t see.`;
  return (
    <>
      <SelectField
        label="Base branch"
        hint={baseBranch && remoteBranches.includes(baseBranch) && FETCHED}
        value={baseBranch ?? ''}
        options={[
          { value: '', label: project.branch ?? 'The current commit' },
          ...[...others, ...remoteBranches].map(optionOf),
        ]}
        onChange={(name) => onChange({ worktree: true, takeOver, baseBranch: name || undefined })}
      />
      {takeOver !== undefined && (
        <SelectField
          label="Branch to take over"
          hint="Its commits count as the agent’s work, and set-up runs on its files."
          value={takeOver}
          options={freeBranches(choices).map(optionOf)}
          onChange={(name) => onChange({ ...value, takeOver: name })}
        />
      )}
      {count > 0 && (
        <div className="col-span-2 rounded-lg bg-raised p-2.5">
          {(baseBranch ?? takeOver) === undefined ? (
            <CheckField
              label="Copy my uncommitted changes in"
              hint={
                value.copyUncommitted
                  ? `${uncommitted}. They stay out of the agent’s diff and landing.`
                  : unseen
              }
              value={value.copyUncommitted ?? false}
              onChange={(copyUncommitted) => onChange({ ...value, copyUncommitted })}
            />
          ) : (
            <p className="text-xs text-dim">{unseen}</p>
          )}
        </div>
      )}
    </>
  );
}
