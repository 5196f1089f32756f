import { MAX_ATTEMPTS } from '../../shared/limits.js';
import { SelectField } from '../ui/field.js';
import { type ModelChoice, ModelFields } from './model-fields.js';

const COUNTS = Array.from({ length: MAX_ATTEMPTS }, (_, at) => String(at + 1)).map((value) => ({
  value,
  label: value === '1' ? 'One' : `${value}, to compare`,
}));

/** The attempts after the first. One that is undefined has the first one's model and effort. */
export type FurtherAttempts = (ModelChoice | undefined)[];

interface AttemptFieldsProps {
  first: ModelChoice;
  value: FurtherAttempts;
  onChange: (value: FurtherAttempts) => void;
}

export function AttemptFields({ first, value, onChange }: AttemptFieldsProps) {
  const resize = (count: number) => Array.from({ length: count - 1 }, (_, at) => value[at]);
  return (
    <>
      <SelectField
        label="Attempts"
        hint={value.length > 0 && 'The first has the model and effort above.'}
        value={String(value.length + 1)}
        options={COUNTS}
        onChange={(count) => onChange(resize(Number(count)))}
      />
      {value.map((choice, at) => (
        <fieldset
          key={at}
          className="col-span-2 grid grid-cols-2 gap-x-3 rounded-lg bg-raised p-2.5"
        >
          <legend className="float-left col-span-2 text-xs text-dim">Attempt {at + 2}</legend>
          <ModelFields
            value={choice ?? first}
            onChange={(changed) => onChange(value.with(at, changed))}
            isDefinite
          />
        </fieldset>
      ))}
    </>
  );
}
