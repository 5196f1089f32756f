import { useFleet } from '../host/use-host.js';
import { SelectField } from '../ui/field.js';

/** Empty leaves the matter to the user's Codex configuration. */
export interface ModelChoice {
  model: string;
  effort: string;
}

const AS_CONFIGURED = { value: '', label: 'Codex default' };

export function ModelFields(props: { value: ModelChoice; onChange: (value: ModelChoice) => void }) {
  const { model, effort } = props.value;
  const models = useFleet((fleet) => fleet.models);
  const effortsOf = (id: string) =>
    models.find((each) => (id === '' ? each.isDefault : each.id === id))?.efforts ?? [];
  return (
    <>
      <SelectField
        label="Model"
        value={model}
        options={[AS_CONFIGURED, ...models.map(({ id, name }) => ({ value: id, label: name }))]}
        onChange={(id) =>
          props.onChange({ model: id, effort: effortsOf(id).includes(effort) ? effort : '' })
        }
      />
      <SelectField
        label="Effort"
        value={effort}
        options={[AS_CONFIGURED, ...effortsOf(model).map((value) => ({ value, label: value }))]}
        onChange={(value) => props.onChange({ model, effort: value })}
      />
    </>
  );
}
