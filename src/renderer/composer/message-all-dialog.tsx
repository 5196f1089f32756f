import { useMemo, useState } from 'react';
import { messageOf } from '../../shared/errors.js';
import { SELECTION_DRAFT } from '../../shared/fleet.js';
import { counted } from '../../shared/words.js';
import { closeDialog } from '../app/view.js';
import { fleetOf, useFleet, useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/field.js';
import { dispatch, isFork, SHARED_COMMANDS } from './commands.js';
import { type Message, sendAndClear } from './message.js';
import { PromptBox } from './prompt-box.js';
import { selectedIn, toggleSelected, useSelection } from './selection.js';

export function MessageAllDialog() {
  const host = useHost();
  const ids = useSelection((selection) => selection.ids);
  const titles = useFleet((fleet) => selectedIn(fleet, ids).map(({ title }) => title));
  const agentId = useFleet((fleet) => selectedIn(fleet, ids)[0]?.id ?? '');
  const place = useMemo(() => ({ agentId }), [agentId]);
  const [steer, setSteer] = useState(false);

  /** An agent that has the message leaves the selection, so that another try never repeats it. */
  async function deliver(message: Message) {
    const agents = selectedIn(fleetOf(host));
    if (agents.length === 0) throw new Error('No agent is selected any more.');
    if (isFork(message.text)) throw new Error('Fork one agent at a time, from its own tile.');
    const faults: string[] = [];
    await Promise.all(
      agents.map(({ id, title }) =>
        dispatch(host, id, message, steer).then(
          () => toggleSelected(id),
          (error: unknown) => faults.push(`${title}: ${messageOf(error)}`),
        ),
      ),
    );
    if (faults.length === 0) return;
    throw new Error(['These did not get it, and are still selected.', ...faults].join('\n'));
  }

  return (
    <Dialog
      title={`Message ${counted(titles.length, 'agent')}`}
      submitLabel="Send"
      onSubmit={() => sendAndClear(host, SELECTION_DRAFT, deliver).then(closeDialog)}
      onClose={closeDialog}
    >
      <PromptBox
        box={SELECTION_DRAFT}
        label="Message"
        placeholder="Each of them gets this message"
        look="dialog"
        place={place}
        commands={SHARED_COMMANDS}
      />
      <p className="line-clamp-3 text-dim">To: {titles.join(' · ')}</p>
      <CheckField
        label="Steer those at work"
        hint="Otherwise it waits in their queues until the turn has ended."
        value={steer}
        onChange={setSteer}
      />
    </Dialog>
  );
}
