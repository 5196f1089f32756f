import { Plus } from 'lucide-react';
import { useId } from 'react';
import type { ProjectSettings } from '../../shared/project.js';
import { MAX_AUTO_FIX_ROUNDS, type PackageCache } from '../../shared/setup.js';
import { Button, ButtonRow } from '../ui/button.js';
import { CheckField, CONTROL, SelectField, TextField } from '../ui/field.js';
import { Section } from './section.js';

interface FieldsProps {
  value: ProjectSettings;
  onChange: (changes: Partial<ProjectSettings>) => void;
}

const ROUNDS = Array.from({ length: MAX_AUTO_FIX_ROUNDS + 1 }, (_, count) => ({
  value: String(count),
  label: ['Never', 'Once'][count] ?? `Up to ${count} times`,
}));

export function SandboxFields({
  value,
  caches,
  onChange,
}: FieldsProps & { caches: PackageCache[] }) {
  const id = useId();
  const folders = value.writableFolders;
  const offered = caches.filter(({ path }) => !folders.includes(path));
  return (
    <Section title="Sandbox">
      <CheckField
        label="Agents and checks may use the network"
        hint="Most test suites need it, even to listen on localhost. It also lets an agent send anything that it can read."
        value={value.network}
        onChange={(network) => onChange({ network })}
      />
      <div className="grid gap-1">
        <label htmlFor={id} className="text-xs font-medium">
          Extra folders they may write
        </label>
        <textarea
          id={id}
          placeholder="One full path on each line"
          spellCheck={false}
          className={`${CONTROL} field-sizing-content resize-none font-mono text-xs`}
          value={folders.join('\n')}
          onChange={(event) => onChange({ writableFolders: event.target.value.split('\n') })}
        />
        {offered.length > 0 && (
          <ButtonRow>
            {offered.map(({ tool, path }) => (
              <Button
                key={path}
                title={path}
                aria-label={`Add the ${tool} cache`}
                onClick={() => onChange({ writableFolders: [...folders.filter(Boolean), path] })}
              >
                <Plus /> {tool} cache
              </Button>
            ))}
          </ButtonRow>
        )}
      </div>
    </Section>
  );
}

export function LandingFields({ value, onChange }: FieldsProps) {
  return (
    <Section title="Checks and landing">
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label="Run the check"
          value={value.checkWhen === 'turn' ? 'turn' : 'landing'}
          options={[
            { value: 'turn', label: 'After each turn' },
            { value: 'landing', label: 'On landing, or when I ask' },
          ]}
          onChange={(checkWhen) => onChange({ checkWhen })}
        />
        <SelectField
          label="Send a failure back to the agent"
          value={String(value.autoFix)}
          options={ROUNDS}
          onChange={(count) => onChange({ autoFix: Number(count) })}
        />
        <TextField
          label="Time limit in minutes"
          type="number"
          value={String(value.checkTimeoutMinutes || '')}
          onChange={(minutes) => onChange({ checkTimeoutMinutes: Number(minutes) })}
        />
        <SelectField
          label="Main action on finished work"
          value={value.mainAction}
          options={[
            { value: 'land', label: 'Land' },
            { value: 'pull-request', label: 'Open a pull request' },
          ]}
          onChange={(mainAction) => onChange({ mainAction })}
        />
      </div>
    </Section>
  );
}
