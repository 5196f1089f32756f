import type { Agent } from '../../shared/agent.js';
import type { Ask } from '../../shared/ask.js';
import { openAgents } from '../../shared/attention.js';
import { showInInbox } from '../app/view.js';
import { useFleet, useHost, useIsLinked } from '../host/use-host.js';
import { askKey } from '../inbox/entries.js';
import { Button } from '../ui/button.js';
import { AskView } from './ask.js';
import { likenessOf } from './groups.js';
import { useAnswering } from './use-answering.js';

/** An agent's first ask. Answering for others leads to the inbox, which has room to name them. */
export function TileAsk({ agent, ask }: { agent: Agent; ask: Ask }) {
  const { id: hostId } = useHost();
  const isLinked = useIsLinked();
  const askers = [{ agent, ask }];
  const answering = useAnswering(askers);
  const likeness = likenessOf({ agent, ask });
  const alike = useFleet(
    (fleet) =>
      openAgents(fleet).flatMap((other) =>
        other.asks.filter((each) => likenessOf({ agent: other, ask: each }) === likeness),
      ).length,
  );
  const canAllowAll = alike > 1 && ask.kind === 'approval' && ask.choices[0]?.id === 'allow';
  return (
    <fieldset role="none" className="contents" disabled={!isLinked}>
      <AskView
        ask={ask}
        answering={answering}
        more={
          canAllowAll && (
            <Button
              title="Shows who asks the same, first"
              onClick={() => showInInbox(askKey(hostId, { agent, ask }))}
            >
              Allow for all {alike}…
            </Button>
          )
        }
        onAnswer={(answer) => answering.answer(askers, answer)}
      />
      {agent.asks.length > 1 && (
        <p className="mt-1.5 text-xs text-dim">{agent.asks.length - 1} more after this one</p>
      )}
    </fieldset>
  );
}
