import type { Agent } from '../../shared/agent.js';
import { Ago } from './status.js';

/** Why a turn seems to stand still: a retry, or plain silence. */
export function PassingNotice({ agent: { notice, silentSince } }: { agent: Agent }) {
  if (notice === null && silentSince === null) return null;
  return (
    <output className="mb-2 line-clamp-3 shrink-0 px-1 text-xs text-dim">
      {notice}
      {silentSince !== null && (
        <span className="block">
          Last sign of life
          <Ago since={silentSince} />. You can wait, or stop it.
        </span>
      )}
    </output>
  );
}
