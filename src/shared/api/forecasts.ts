import { oc, type } from '@orpc/contract';
import type { ConflictLines } from '../forecast.js';
import { agent, id } from './fields.js';

export const forecasts = {
  /** The lines of an agent's conflict with another agent or, for null, with its base. */
  lines: oc.input(agent.extend({ otherId: id.nullable() })).output(type<ConflictLines>()),
};
