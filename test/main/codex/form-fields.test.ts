import { expect, test } from 'vitest';
import { fieldsOf, valuesOf } from '../../../src/main/codex/form-fields.js';

const formOf = (property: object): any => ({ type: 'object', properties: { a: property } });
const titled = [{ const: 'x', title: 'Ex' }];
const several = { type: 'array', items: { type: 'string', enum: ['x', 'y'] }, maxItems: 1 };

test.each([
  [{ type: 'string', oneOf: titled, default: 'x' }, 'choice', 'x'],
  [{ type: 'string', enum: ['x'], enumNames: ['Ex'] }, 'choice', ''],
  [{ type: 'array', items: { anyOf: titled }, default: ['x'] }, 'choices', 'x'],
])('the options of %j have their titles', (property, type, initial) => {
  expect(fieldsOf(formOf(property))).toMatchObject([
    { type, initial, options: [{ value: 'x', label: 'Ex' }] },
  ]);
});

test.each([
  [{ type: 'number', minimum: 0 }, '0', 0],
  [{ type: 'boolean' }, 'false', false],
  [{ type: 'string', maxLength: 1 }, '😀', '😀'],
  [several, 'y', ['y']],
])('%j takes %j', (property, reply, value) => {
  expect(valuesOf(formOf(property), { a: reply, unasked: 'x' })).toEqual({ a: value });
});

test.each([
  [{ type: 'number' }, '1,5', 'a number such as'],
  [{ type: 'integer' }, '1.5', 'a whole number'],
  [{ type: 'integer', minimum: 0 }, '-1', 'at least 0'],
  [{ type: 'boolean' }, 'yes', 'true or false'],
  [{ type: 'string', enum: ['x', 'y'] }, 'z', 'one of x, y'],
  [{ type: 'string', format: 'date' }, '31/12/2030', 'a date such as'],
  [several, 'x\ny', 'at most 1 of the options'],
])('%j refuses %j', (property, reply, message) => {
  expect(() => valuesOf(formOf(property), { a: reply })).toThrow(`“a” has to be ${message}`);
});
