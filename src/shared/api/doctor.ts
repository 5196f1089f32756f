import { oc, type } from '@orpc/contract';

export interface Finding {
  name: string;
  ok: boolean;
  /** What was found, or the cause and the remedy. Safe to paste into a bug report. */
  detail: string;
}

export const doctor = {
  /** Tries out what agents depend on, as the host sees it. */
  examine: oc.output(type<Finding[]>()),
};
