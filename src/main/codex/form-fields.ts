import type { FormField } from '../../shared/ask.js';
import { CodexError } from './errors.js';
import type { v2 } from './protocol.js';

type Property = v2.McpElicitationPrimitiveSchema;

const TYPES = {
  string: 'text',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  array: 'choices',
} as const;

const FORMATS: Record<v2.McpElicitationStringFormat, { name: string; pattern: RegExp }> = {
  email: { name: 'an email address', pattern: /^[^\s@]+@[^\s@]+$/ },
  uri: { name: 'an address such as https://example.com', pattern: /^[a-z][a-z\d+.-]*:\S+$/i },
  date: { name: 'a date such as 2030-12-31', pattern: /^\d{4}-\d\d-\d\d$/ },
  'date-time': {
    name: 'a time such as 2030-12-31T09:00:00Z',
    pattern: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
  },
};

function optionsOf(property: Property): FormField['options'] {
  const list = 'items' in property ? property.items : property;
  if ('enum' in list) {
    const { enumNames } = list as { enumNames?: string[] };
    return list.enum.map((value, at) => ({ value, label: enumNames?.[at] ?? value }));
  }
  const titled = 'oneOf' in list ? list.oneOf : 'anyOf' in list ? list.anyOf : [];
  return titled.map((option) => ({ value: option.const, label: option.title }));
}

function fieldOf(id: string, property: Property, schema: v2.McpElicitationSchema): FormField {
  const options = optionsOf(property);
  return {
    id,
    type: property.type === 'string' && options.length > 0 ? 'choice' : TYPES[property.type],
    label: property.title ?? id,
    hint: property.description ?? null,
    required: schema.required?.includes(id) ?? false,
    options,
    initial: [property.default ?? []].flat().join('\n'),
  };
}

const describe = (schema: v2.McpElicitationSchema) =>
  Object.entries(schema.properties).flatMap(([id, property]) =>
    property ? [{ property, field: fieldOf(id, property, schema) }] : [],
  );

/** Codex loses the server's order, so those that are required come first. */
export const fieldsOf = (schema: v2.McpElicitationSchema): FormField[] =>
  describe(schema)
    .map(({ field }) => field)
    .toSorted((a, b) => Number(b.required) - Number(a.required));

type Bound = number | bigint | undefined;

function valueOf(property: Property, { label, options }: FormField, reply: string) {
  function demand(isMet: boolean, what: string) {
    if (!isMet) throw new CodexError('refused', `“${label}” has to be ${what}.`);
  }
  function demandRange(size: number, least: Bound, most: Bound, unit = '') {
    demand(size >= (least ?? size), `at least ${least}${unit}`);
    demand(size <= (most ?? size), `at most ${most}${unit}`);
  }
  const values = options.map(({ value }) => value);
  const demandOption = (value: string) =>
    demand(values.includes(value), `one of ${values.join(', ')}`);

  switch (property.type) {
    case 'boolean':
      demand(reply === 'true' || reply === 'false', 'true or false');
      return reply === 'true';
    case 'number':
    case 'integer': {
      const number = Number(reply);
      demand(Number.isFinite(number), 'a number such as 12 or 0.5');
      demand(property.type === 'number' || Number.isSafeInteger(number), 'a whole number');
      demandRange(number, property.minimum, property.maximum);
      return number;
    }
    case 'array': {
      const chosen = reply === '' ? [] : reply.split('\n');
      chosen.forEach(demandOption);
      demandRange(chosen.length, property.minItems, property.maxItems, ' of the options');
      return chosen;
    }
    case 'string': {
      if (values.length > 0) demandOption(reply);
      const { format, minLength, maxLength } = property as v2.McpElicitationStringSchema;
      demandRange(Array.from(reply).length, minLength, maxLength, ' characters long');
      if (format) demand(FORMATS[format].pattern.test(reply), FORMATS[format].name);
      return reply;
    }
  }
}

/** The replies as the values that the schema asks for. Throws with the first that does not fit. */
export function valuesOf(schema: v2.McpElicitationSchema, replies: Record<string, string>): object {
  const given = new Map(Object.entries(replies));
  const entries = describe(schema).flatMap(({ property, field }) => {
    const reply = given.get(field.id);
    if (reply === undefined && !field.required) return [];
    if (reply === undefined && field.type !== 'choices') {
      throw new CodexError('refused', `“${field.label}” needs an answer.`);
    }
    return [[field.id, valueOf(property, field, reply ?? '')] as const];
  });
  return Object.fromEntries(entries);
}
