import type { Access } from '../../shared/agent.js';
import { useFleet } from '../host/use-host.js';
import { SelectField } from '../ui/field.js';

/** Empty leaves the matter to the user's Codex configuration. */
export interface ModelChoice {
  model: string;
  effort: string;
}

export const ACCESS_OPTIONS: { value: Access; label: string }[] = [
  { value: 'workspace-write', label: 'Write in its workspace' },
  { value: 'read-only', label: 'Read-only' },
];

const AS_CONFIGURED = { value: '', label: 'Codex default' };

interface ModelFieldsProps {
  value: ModelChoice;
  onChange: (value: ModelChoice) => void;
  /** Offers only named models and efforts. */
  isDefinite?: boolean;
}

export function ModelFields({ value: { model, effort }, onChange, isDefinite }: ModelFieldsProps) {
  const models = useFleet((fleet) => fleet.models);
  const named = (id: string) => models.find((each) => (id ? each.id === id : each.isDefault));
  const open = isDefinite && model !== '' ? [] : [AS_CONFIGURED];
  // An agent can be on a model that Codex no longer lists.
  const unlisted = model !== '' && !named(model) ? [{ id: model, name: model }] : [];
  const efforts = named(model)?.efforts ?? [effort].filter(Boolean);

  function chooseModel(id: string) {
    const chosen = named(id);
    const usualEffort = (isDefinite && chosen?.defaultEffort) || '';
    onChange({ model: id, effort: chosen?.efforts.includes(effort) ? effort : usualEffort });
  }

  return (
    <>
      <SelectField
        label="Model"
        value={model}
        options={[
          ...open,
          ...[...unlisted, ...models].map(({ id, name }) => ({ value: id, label: name })),
        ]}
        onChange={chooseModel}
      />
      <SelectField
        label="Effort"
        value={effort}
        options={[...open, ...efforts.map((value) => ({ value, label: value }))]}
        onChange={(value) => onChange({ model, effort: value })}
      />
    </>
  );
}
