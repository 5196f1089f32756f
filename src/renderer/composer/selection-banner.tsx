import { ListChecks } from 'lucide-react';
import { counted } from '../../shared/words.js';
import { openDialog } from '../app/view.js';
import { useFleet } from '../host/use-host.js';
import { Banner } from '../ui/banner.js';
import { Button } from '../ui/button.js';
import { MessageAllDialog } from './message-all-dialog.js';
import { select, selectedIn, useSelection } from './selection.js';

export function SelectionBanner() {
  const ids = useSelection((selection) => selection.ids);
  const count = useFleet((fleet) => selectedIn(fleet, ids).length);
  if (count === 0) return null;
  return (
    <Banner icon={ListChecks} message={`${counted(count, 'agent')} selected`}>
      <Button tone="primary" onClick={() => openDialog(<MessageAllDialog />)}>
        Send a message
      </Button>
      <Button onClick={() => select([])}>Clear</Button>
    </Banner>
  );
}
