import { Popover } from '@base-ui/react/popover';
import { SlidersHorizontal } from 'lucide-react';
import { memo } from 'react';
import type { AgentChoices } from '../../shared/api/new-agent.js';
import { usageFacts } from '../account/tokens.js';
import { useFleet, useHost } from '../host/use-host.js';
import { ACCESS_OPTIONS, ModelFields } from '../new-agent/model-fields.js';
import { IconButton } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { CheckField, SelectField } from '../ui/field.js';
import { useAction } from '../ui/use-action.js';

const LABEL = 'Model and access';

function Fields({ agentId: id }: { agentId: string }) {
  const { api } = useHost();
  const agent = useFleet(({ agents }) => agents[id]);
  const { run, error } = useAction();
  const choose = (choices: AgentChoices) => run(() => api.agents.configure({ id, ...choices }));
  if (!agent) return null;
  return (
    <>
      <div className="grid grid-cols-[3fr_2fr] gap-2">
        <ModelFields value={agent} onChange={choose} isDefinite />
      </div>
      <SelectField
        label="Access"
        value={agent.access}
        options={ACCESS_OPTIONS}
        onChange={(access) => choose({ access })}
      />
      <CheckField
        label="Plan mode"
        value={agent.planning}
        onChange={(planning) => choose({ planning })}
      />
      <ErrorText>{error}</ErrorText>
      <p className="text-xs text-dim">
        Changes apply from the next turn.
        <span className="block">{usageFacts(agent).join(' · ')}</span>
      </p>
    </>
  );
}

/** An agent's model, effort, access and plan mode, behind one small button. */
export const Choices = memo(function Choices({ agentId }: { agentId: string }) {
  return (
    <Popover.Root>
      <Popover.Trigger render={<IconButton icon={SlidersHorizontal} label={LABEL} />} />
      <Popover.Portal>
        <Popover.Positioner side="top" align="end" sideOffset={10}>
          <Popover.Popup
            aria-label={LABEL}
            className="grid w-72 gap-2 rounded-lg border bg-tile p-3 shadow-xl outline-none"
            onKeyDown={(event) => event.key === 'Escape' && event.preventDefault()}
          >
            <Fields agentId={agentId} />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
});
