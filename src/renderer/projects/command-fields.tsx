import type { Commands } from '../../shared/project.js';
import { COMMAND_NAMES, type CommandName, type CommandsView } from '../../shared/setup.js';
import { ErrorText } from '../ui/error-text.js';
import { TextField } from '../ui/field.js';
import { Verbatim } from '../ui/verbatim.js';
import { Section } from './section.js';

const WORDS: Record<CommandName, { label: string; hint: string }> = {
  setup: { label: 'Set-up', hint: 'In each new worktree, before the first turn.' },
  check: { label: 'Check', hint: 'Tests an agent’s work, in the sandbox.' },
  run: { label: 'Run', hint: 'Starts the app on the agent’s own $PORT.' },
  teardown: { label: 'Teardown', hint: 'Before a worktree is removed.' },
};

const OUTSIDE = 'Set-up, run and teardown run outside the sandbox.';
const LEADS: Record<CommandsView['source'], string> = {
  'weft.json': `From weft.json in the main checkout; edit them there. ${OUTSIDE}`,
  settings: `Put them in a weft.json to share them. ${OUTSIDE}`,
  proposal: `Proposed from the project’s files, and unused until you confirm. ${OUTSIDE}`,
};

function FileCommands({ view, confirmed }: { view: CommandsView; confirmed?: Commands }) {
  const { commands, unconfirmed } = view;
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1.5">
      {COMMAND_NAMES.map((name) => {
        const [command, before] = [commands[name], confirmed?.[name]];
        const isNew = unconfirmed.includes(name);
        return (
          <div key={name} className="contents">
            <dt className="text-xs font-medium">{WORDS[name].label}</dt>
            <dd
              className={`rounded-md px-2.5 py-1 whitespace-pre-wrap ${isNew ? 'bg-ask-soft' : 'bg-well'}`}
            >
              {isNew && (
                <span className="float-right ml-2 text-xs font-medium text-ask">
                  {before ? 'Changed' : 'New'}
                </span>
              )}
              {command ? <Verbatim text={command} /> : <span className="text-dim">None</span>}
              {isNew && before && (
                <p className="text-xs text-dim">
                  It was <Verbatim text={before} />
                </p>
              )}
            </dd>
          </div>
        );
      })}
      <dt className="text-xs font-medium">Copy</dt>
      <dd className="rounded-md bg-well px-2.5 py-1">
        {commands.copy.length > 0 ? (
          <Verbatim text={commands.copy.join(', ')} />
        ) : (
          <span className="text-dim">Nothing</span>
        )}
      </dd>
    </dl>
  );
}

interface CommandFieldsProps {
  view: CommandsView;
  confirmed?: Commands;
  value: Commands;
  onChange: (value: Commands) => void;
}

export function CommandFields({ view, confirmed, value, onChange }: CommandFieldsProps) {
  if (view.source === 'weft.json') {
    return (
      <Section title="Commands" lead={LEADS[view.source]}>
        <ErrorText>{view.fault}</ErrorText>
        {view.fault === null && <FileCommands view={view} confirmed={confirmed} />}
      </Section>
    );
  }
  return (
    <Section title="Commands" lead={LEADS[view.source]}>
      <div className="grid grid-cols-2 gap-3 [&_input]:font-mono [&_input]:text-xs">
        {COMMAND_NAMES.map((name) => (
          <TextField
            key={name}
            {...WORDS[name]}
            value={value[name] ?? ''}
            onChange={(command) => onChange({ ...value, [name]: command })}
          />
        ))}
        <div className="col-span-2">
          <TextField
            label="Copy"
            hint="Ignored files for each new worktree: paths or globs, with commas between them."
            value={value.copy.join(',')}
            onChange={(text) => onChange({ ...value, copy: text.split(',') })}
          />
        </div>
      </div>
    </Section>
  );
}
