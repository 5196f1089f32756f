import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { RemoteId } from '../remote.js';
import { id } from './fields.js';

const name = z
  .string()
  .trim()
  .min(1, 'Give the host a name.')
  .max(40, 'A host’s name has at most 40 characters.');

const command = z.string().max(2000, 'A command has at most 2000 characters.');

/** The list is `remotes` in the fleet, and each host's own API is at `/api/<id>`. */
export const remotes = {
  add: oc.input(z.object({ name, command })).output(type<{ id: RemoteId }>()),
  change: oc.input(z.object({ id, command })),
  remove: oc.input(z.object({ id })),
  /** Cuts short the pause before the next attempt. */
  retry: oc.input(z.object({ id })),
};
