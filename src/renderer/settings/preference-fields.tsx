import type { Settings } from '../../shared/settings.js';
import { useHost } from '../host/use-host.js';
import { ACCESS_OPTIONS, ModelFields } from '../new-agent/model-fields.js';
import { CheckField, SelectField, TextField } from '../ui/field.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { Verbatim } from '../ui/verbatim.js';

interface FieldsProps {
  settings: Settings;
  onChange: (changes: Partial<Settings>) => void;
}

export function AgentFields({ settings, onChange }: FieldsProps) {
  return (
    <>
      <p className="text-dim">What a new agent starts with, unless you choose otherwise for it.</p>
      <div className="grid grid-cols-2 gap-x-3 gap-y-4">
        <ModelFields
          value={{ model: settings.defaultModel, effort: settings.defaultEffort }}
          onChange={({ model, effort }) => onChange({ defaultModel: model, defaultEffort: effort })}
        />
        <SelectField
          label="Access"
          value={settings.defaultAccess}
          options={ACCESS_OPTIONS}
          onChange={(defaultAccess) => onChange({ defaultAccess })}
        />
      </div>
      <hr />
      <TextField
        label="Agents working at once"
        hint="The rest wait in the queue, and start as others finish."
        type="number"
        value={String(settings.maxWorking || '')}
        onChange={(typed) => onChange({ maxWorking: Number(typed) })}
      />
      <CheckField
        label="Allow other billing"
        hint="Lets agents run on an API key or another provider, which may charge for every token. While this is off, only a ChatGPT sign-in is used."
        value={settings.allowOtherBilling}
        onChange={(allowOtherBilling) => onChange({ allowOtherBilling })}
      />
    </>
  );
}

export function WorktreeFields({ settings, onChange }: FieldsProps) {
  return (
    <>
      <p className="text-dim">
        For new agents. Branches and worktrees that exist stay as they are.
      </p>
      <TextField
        label="Branch prefix"
        hint="Comes before the name that a branch takes from its agent’s title."
        value={settings.branchPrefix}
        onChange={(branchPrefix) => onChange({ branchPrefix })}
      />
      <TextField
        label="Folder for worktrees"
        hint="It has to be outside your projects. Leave it empty for one in Weft’s data folder."
        value={settings.worktreesFolder}
        onChange={(worktreesFolder) => onChange({ worktreesFolder })}
      />
    </>
  );
}

export function BinaryFields({ settings, onChange }: FieldsProps) {
  const { api } = useHost();
  const { answer: binary, ...asking } = useAnswer('binary', () => api.codexSettings.binary());
  return (
    <>
      <div className="grid gap-1 rounded-lg border px-3 py-2.5">
        {!binary && <Reading what="Codex’s version" {...asking} />}
        {binary && (
          <>
            <p className="font-medium">
              Codex {binary.version ?? 'of an unknown version'} is in use
            </p>
            <p className="break-all text-dim">
              <Verbatim text={binary.path} />
            </p>
          </>
        )}
      </div>
      <TextField
        label="Codex binary"
        hint="The path of another Codex to run. Weft tries it when you save. Leave it empty for the one that comes with Weft."
        value={settings.codexPath}
        onChange={(codexPath) => onChange({ codexPath })}
      />
    </>
  );
}
