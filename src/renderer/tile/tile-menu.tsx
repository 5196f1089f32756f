import { memo } from 'react';
import { isBusy } from '../../shared/agent.js';
import { AGENT_ACTIONS } from '../app/actions.js';
import { reportRefusal } from '../app/refusals.js';
import { openDialog } from '../app/view.js';
import { fleetOf, useFleet, useHost } from '../host/use-host.js';
import { Menu, MenuItem } from '../ui/menu.js';
import { useOrder } from '../wall/use-order.js';
import { RenameDialog } from './rename-dialog.js';

function Items({ id }: { id: string }) {
  const host = useHost();
  const agent = useFleet((fleet) => fleet.agents[id]);
  const { ids, move } = useOrder();
  const place = ids.indexOf(id);
  if (!agent) return null;
  return (
    <>
      {AGENT_ACTIONS.filter((action) => action.isOffered?.(agent, fleetOf(host)) ?? true).map(
        (action) => (
          <MenuItem
            key={action.label}
            onClick={() => reportRefusal(Promise.resolve(action.run(host, agent)))}
          >
            {action.label}
          </MenuItem>
        ),
      )}
      <MenuItem onClick={() => openDialog(<RenameDialog agent={agent} />)}>Rename</MenuItem>
      <MenuItem disabled={place === 0} onClick={() => move(id, place - 1)}>
        Move earlier
      </MenuItem>
      <MenuItem disabled={place === ids.length - 1} onClick={() => move(id, place + 1)}>
        Move later
      </MenuItem>
      <MenuItem onClick={() => reportRefusal(host.api.agents.close({ id }))}>
        {isBusy(agent.status) ? 'Stop and close' : 'Close'}
      </MenuItem>
    </>
  );
}

export const TileMenu = memo(function TileMenu({ agentId }: { agentId: string }) {
  return (
    <Menu label="More">
      <Items id={agentId} />
    </Menu>
  );
});
