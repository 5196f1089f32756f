import { useState } from 'react';
import type { Answer, Form, FormField } from '../../shared/ask.js';
import { Button, ButtonRow } from '../ui/button.js';
import { CheckField, SelectField, TextField } from '../ui/field.js';
import { KeyButton } from './key-button.js';

interface InputProps {
  field: FormField;
  value: string;
  onChange: (value: string) => void;
}

function Input({
  field: { type, hint, required, options, ...field },
  value,
  onChange,
}: InputProps) {
  const label = required || type === 'boolean' ? field.label : `${field.label} (optional)`;
  const chosen = value.split('\n').filter(Boolean);
  switch (type) {
    case 'text':
    case 'number':
      return <TextField label={label} hint={hint} value={value} onChange={onChange} />;
    case 'boolean':
      return (
        <CheckField
          label={label}
          hint={hint}
          value={value === 'true'}
          onChange={(isOn) => onChange(String(isOn))}
        />
      );
    case 'choice':
      return (
        <SelectField
          label={label}
          hint={hint}
          options={[{ value: '', label: 'Choose…' }, ...options]}
          value={value}
          onChange={onChange}
        />
      );
    case 'choices':
      return (
        <fieldset className="grid gap-1">
          <legend className="mb-1 text-xs font-medium">{label}</legend>
          {options.map((option) => (
            <CheckField
              key={option.value}
              label={option.label}
              value={chosen.includes(option.value)}
              onChange={(isOn) => {
                const others = chosen.filter((each) => each !== option.value);
                onChange((isOn ? [...others, option.value] : others).join('\n'));
              }}
            />
          ))}
          <p className="text-xs text-dim empty:hidden">{hint}</p>
        </fieldset>
      );
  }
}

interface FormViewProps {
  form: Form;
  /** Ends the words on the buttons, when they answer for several agents. */
  forAll: string;
  onAnswer: (answer: Answer) => void;
}

export function FormView({ form: { title, fields }, forAll, onAnswer }: FormViewProps) {
  const [typed, setTyped] = useState(new Map<string, string>());
  const valueOf = ({ id, type, initial }: FormField) =>
    typed.get(id) ?? (initial || (type === 'boolean' ? 'false' : ''));

  return (
    <form
      className="grid gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const filled = fields.filter((field) => valueOf(field).trim() !== '');
        onAnswer({
          replies: Object.fromEntries(filled.map((field) => [field.id, valueOf(field)])),
        });
      }}
    >
      <p className="font-semibold whitespace-pre-wrap">{title}</p>
      {fields.map((field) => (
        <Input
          key={field.id}
          field={field}
          value={valueOf(field)}
          onChange={(value) => setTyped(new Map(typed).set(field.id, value))}
        />
      ))}
      <ButtonRow>
        <Button type="submit" tone="ask">
          Submit{forAll}
        </Button>
        <KeyButton letter="D" onPress={() => onAnswer({ choiceId: 'deny' })}>
          Deny{forAll}
        </KeyButton>
      </ButtonRow>
    </form>
  );
}
