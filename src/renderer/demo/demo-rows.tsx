import { LogOut, RotateCcw } from 'lucide-react';
import { reportRefusal } from '../app/refusals.js';
import { showHost } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Row } from '../sidebar/row.js';

export function DemoRows() {
  const { api } = useHost();
  return (
    <>
      <Row icon={<RotateCcw />} onClick={() => reportRefusal(api.demo.replay())}>
        Replay the demo
      </Row>
      <Row icon={<LogOut />} onClick={() => showHost('local')}>
        Leave the demo
      </Row>
    </>
  );
}
