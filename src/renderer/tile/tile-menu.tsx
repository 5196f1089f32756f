import { memo } from 'react';
import { offeredIn } from '../app/action.js';
import { CATALOG } from '../app/catalog.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Menu, MenuGroup, MenuItem } from '../ui/menu.js';

function Items({ id }: { id: string }) {
  const host = useHost();
  const agent = useFleet((fleet) => fleet.agents[id]);
  return CATALOG.forAgent(host, agent).map((section) => (
    <MenuGroup key={section.name} label={section.name}>
      {offeredIn([section]).map(({ label, keys, run }) => (
        <MenuItem key={label} keys={keys} onClick={run}>
          {label}
        </MenuItem>
      ))}
    </MenuGroup>
  ));
}

export const TileMenu = memo(function TileMenu({ agentId }: { agentId: string }) {
  return (
    <Menu label="More">
      <Items id={agentId} />
    </Menu>
  );
});
