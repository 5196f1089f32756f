import { isContractProcedure } from '@orpc/contract';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { contract } from '../../src/shared/contract.js';

const inputsOf = (node: any, name: string): [string, any][] =>
  isContractProcedure(node)
    ? [[name, node['~orpc'].inputSchema]]
    : Object.entries(node).flatMap(([key, child]) => inputsOf(child, `${name}.${key}`));

const TOO_LONG = 'a'.repeat(16 * 2 ** 20);

/** The places in a schema that take any value at all, or text of any length. */
function holesIn(node: any, place = ''): string[] {
  if (typeof node !== 'object' || node === null) return [];
  if (!(node instanceof z.ZodType)) {
    return Object.entries(node).flatMap(([key, child]) => holesIn(child, `${place}.${key}`));
  }
  const { type, shape, element, options, innerType, keyType, valueType, in: first }: any = node.def;
  if (['any', 'unknown', 'custom'].includes(type)) return [place];
  if (type === 'string') return node.safeParse(TOO_LONG).success ? [place] : [];
  return holesIn({ ...shape, element, options, innerType, keyType, valueType, first }, place);
}

test('every input of the API has a schema that bounds all of its text', () => {
  const inputs = inputsOf(contract, 'api').filter(([, schema]) => schema);
  expect(inputs.length).toBeGreaterThan(50);
  expect(inputs.filter(([, schema]) => !(schema instanceof z.ZodType))).toEqual([]);
  expect(holesIn(z.object({ a: z.string(), b: z.array(z.unknown()) }))).toHaveLength(2);
  const holes = inputs.flatMap(([name, schema]) => holesIn(schema, name));
  expect(holes).toEqual([]);
});
