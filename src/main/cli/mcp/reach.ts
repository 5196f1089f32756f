import type { Agent } from '../../../shared/agent.js';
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
 * Those of Weft's own agents that a call comes from. Codex names the thread with each call, and for
 * a sub-agent its parent's as the session. A server in an agent's worktree is that agent's too.
 */
export const callersOf = (fleet: Fleet, meta: Record<string, unknown> = {}): Agent[] =>
  Object.values(fleet.agents).filter(
    ({ threadId, branch, cwd }) =>
      (threadId !== null && [meta.threadId, meta.sessionId].includes(threadId)) ||
      (branch !== null && cwd === process.cwd()),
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
    if (fault) throw new Error(`This call comes from agent ${caller.id}, which ${fault}.`);
  }
}
