import { z } from 'zod';

const FORMAT_VERSION = 1;

const envelopeSchema = z.object({ version: z.int().positive(), data: z.unknown() });

export type Decoded<T> = { kind: 'good'; value: T } | { kind: 'damaged' } | { kind: 'newer' };

export const encode = (data: unknown): string =>
  `${JSON.stringify({ version: FORMAT_VERSION, data }, null, 2)}\n`;

export function decode<T>(bytes: Uint8Array, schema: z.ZodType<T>): Decoded<T> {
  try {
    const { version, data } = envelopeSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    if (version > FORMAT_VERSION) return { kind: 'newer' };
    return { kind: 'good', value: schema.parse(data) };
  } catch {
    return { kind: 'damaged' };
  }
}
