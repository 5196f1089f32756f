import { z } from 'zod';

export const settingsSchema = z.object({
  allowOtherBilling: z.boolean(),
  /** Empty for the Codex that comes with Weft. */
  codexPath: z.string().trim().max(4096),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = { allowOtherBilling: false, codexPath: '' };
