import type { Agent } from '../../shared/agent.js';
import { type Fleet, inWallOrder } from '../../shared/fleet.js';

/** The attempts of a group that are still on the wall. */
export const attemptsIn = ({ agents }: Fleet, group: string | null): Agent[] =>
  group === null
    ? []
    : inWallOrder(
        Object.values(agents).filter((each) => each.attemptGroup === group && !each.closed),
      );
