import { type ComponentProps, type ReactNode, useId } from 'react';

export const CONTROL = 'w-full rounded-md border bg-well px-2.5 py-1.5 text-text';

interface Labelled<Value> {
  label: string;
  hint?: ReactNode;
  value: Value;
  onChange: (value: Value) => void;
}

function Hint({ id, children }: { id: string; children: ReactNode }) {
  return (
    <p id={id} className="text-xs text-dim empty:hidden">
      {children}
    </p>
  );
}

type ControlIds = { id: string; 'aria-describedby': string };

function Field(props: { label: string; hint: ReactNode; control: (ids: ControlIds) => ReactNode }) {
  const [id, hintId] = [useId(), useId()];
  return (
    <div className="grid content-start gap-1">
      <label htmlFor={id} className="text-xs font-medium">
        {props.label}
      </label>
      {props.control({ id, 'aria-describedby': hintId })}
      <Hint id={hintId}>{props.hint}</Hint>
    </div>
  );
}

type TextFieldProps = Labelled<string> &
  Pick<ComponentProps<'input'>, 'placeholder' | 'type' | 'onFocus'>;

export function TextField({ label, hint, onChange, ...input }: TextFieldProps) {
  const control = (ids: ControlIds) => (
    <input
      {...ids}
      {...input}
      className={CONTROL}
      autoComplete="off"
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
    />
  );
  return <Field label={label} hint={hint} control={control} />;
}

type SelectFieldProps<Value> = Labelled<Value> & { options: { value: Value; label: string }[] };

export function SelectField<Value extends string>(props: SelectFieldProps<Value>) {
  const control = (ids: ControlIds) => (
    <select
      {...ids}
      className={`${CONTROL} truncate pr-7`}
      value={props.value}
      onChange={(event) => props.onChange(event.target.value as Value)}
    >
      {props.options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  return <Field label={props.label} hint={props.hint} control={control} />;
}

export function CheckField({ label, hint, value, onChange }: Labelled<boolean>) {
  const hintId = useId();
  return (
    <div className="grid gap-1">
      <label className="flex items-center gap-2 font-medium">
        <input
          type="checkbox"
          aria-describedby={hintId}
          checked={value}
          onChange={(event) => onChange(event.target.checked)}
        />
        {label}
      </label>
      <Hint id={hintId}>{hint}</Hint>
    </div>
  );
}
