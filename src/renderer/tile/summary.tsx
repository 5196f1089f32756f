import { type Agent, isBusy } from '../../shared/agent.js';
import { AskView } from '../asks/ask.js';
import { ButtonRow } from '../ui/button.js';
import { Scroller } from '../ui/scroller.js';
import { PassingNotice } from './passing-notice.js';
import { haltOf, Remedies } from './remedies.js';
import { StopButton } from './stop-button.js';

/** The body of a tile too small for its conversation. It follows no timeline. */
export function Summary({ agent, size }: { agent: Agent; size: 'summary' | 'label' }) {
  const [ask] = agent.asks;
  const halt = haltOf(agent);
  const line = ask?.kind === 'approval' ? ask.title : (halt ?? agent.activity);

  if (size === 'label') {
    // As columns, the lines that don't fit whole move out of sight.
    return (
      <p className="mx-2 mb-1 min-h-0 flex-1 columns-[100vw] overflow-hidden text-xs text-dim [column-fill:auto] [orphans:1] [widows:1]">
        {line}
      </p>
    );
  }
  if (ask) {
    return (
      <Scroller key={ask.id} label="Request" className="flex-1 bg-ask-soft px-3 py-2">
        <AskView agentId={agent.id} ask={ask} waiting={agent.asks.length - 1} />
      </Scroller>
    );
  }
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-1 px-3 py-2.5">
      <div className="min-h-0 flex-1 overflow-hidden">
        <p className="line-clamp-3" title={line}>
          {line}
        </p>
      </div>
      <PassingNotice agent={agent} />
      {halt !== null && <Remedies agent={agent} />}
      {isBusy(agent.status) && (
        <ButtonRow>
          <StopButton agentId={agent.id} status={agent.status} />
        </ButtonRow>
      )}
    </div>
  );
}
