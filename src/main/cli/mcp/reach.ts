import { type Agent, isBusy } from '../../../shared/agent.js';
import type { Fleet } from '../../../shared/fleet.js';

/** What an agent can touch, or what a new one would. */
interface Reach {
  projectId: string;
  writes: boolean;
  /** It works in the project's own folder, where a change needs no landing. */
  inPlace: boolean;
}

export const reachOf = ({ projectId, access, branch }: Agent): Reach => ({
  projectId,
  writes: access !== 'read-only',
  inPlace: branch === null,
});

/**
 * The agents of Weft's own that a call may have come from. Codex starts an agent's MCP servers in
 * that agent's workspace. Other programs share a project's own folder, so an agent that rests
 * there counts only if the call is from Codex, where it may be a sub-agent's.
 */
export const possibleCallers = (fleet: Fleet, folder: string, isFromCodex: boolean): Agent[] =>
  Object.values(fleet.agents).filter(
    ({ cwd, branch, status, closed }) =>
      cwd === folder && !closed && (branch !== null || isFromCodex || isBusy(status)),
  );

function faultOf(caller: Reach, target: Reach): string | undefined {
  if (target.projectId !== caller.projectId) return 'may direct agents in its own project only';
  if (!target.writes) return undefined;
  if (!caller.writes) return 'is read-only, and may direct read-only agents only';
  if (target.inPlace && !caller.inPlace) return "may not have the project's own folder changed";
  return undefined;
}

/** This server runs outside the sandbox, so an agent must gain nothing by way of another. */
export function requireWithinReach(callers: Agent[], target: Reach): void {
  for (const caller of callers) {
    const fault = faultOf(reachOf(caller), target);
    if (fault) throw new Error(`This is the folder of agent ${caller.id}, which ${fault}.`);
  }
}
