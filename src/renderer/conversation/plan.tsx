import { Check, Circle, Clock } from 'lucide-react';
import { isBusy } from '../../shared/agent.js';
import type { ItemOf } from '../../shared/timeline.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Markdown } from '../markdown/markdown.js';
import { Button } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { useAction } from '../ui/use-action.js';

const MARKS = {
  done: { Icon: Check, label: 'Done' },
  current: { Icon: Clock, label: 'Begun' },
  pending: { Icon: Circle, label: 'To do' },
};

export function Plan({ item: { steps, text } }: { item: ItemOf<'plan'> }) {
  const current = steps.findIndex(({ state }) => state === 'current');
  const reached = current + 1 || steps.filter(({ state }) => state === 'done').length;
  return (
    <>
      {text !== '' && (
        <p data-searched className="text-dim">
          {text}
        </p>
      )}
      <ol aria-label="Plan">
        {steps.map((step, at) => {
          const { Icon, label } = MARKS[step.state];
          return (
            <li key={at} className={`flex gap-2 py-0.5 ${at === current ? '' : 'text-dim'}`}>
              {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- it is an icon */}
              <Icon role="img" aria-label={label} className="mt-[3px]" />
              <div className="grow">
                <Markdown text={step.text} isStreaming={false} />
              </div>
              {at === Math.max(reached - 1, 0) && (
                <span className="shrink-0 text-xs/5 text-dim">{`${reached} of ${steps.length}`}</span>
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}

/** Leaves plan mode and sets the agent to work. */
export function ImplementPlan({ agentId: id }: { agentId: string }) {
  const { api } = useHost();
  const { run, isPending, error } = useAction();
  const isAtRest = useFleet(({ agents }) => agents[id] && !isBusy(agents[id].status));

  async function implement() {
    await api.agents.configure({ id, planning: false });
    await api.agents.send({ id, text: 'Implement this plan.' });
  }

  if (!isAtRest) return null;
  return (
    <div className="mt-2">
      <Button tone="primary" disabled={isPending} onClick={() => run(implement)}>
        Implement this plan
      </Button>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
