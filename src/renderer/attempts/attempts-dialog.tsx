import { type Agent, isBusy } from '../../shared/agent.js';
import { summarizeCheck } from '../../shared/check.js';
import { counted } from '../../shared/words.js';
import { closeDialog, openDialog } from '../app/view.js';
import { CheckIcon } from '../check/check-icon.js';
import { useFileWatch } from '../check/use-file-watch.js';
import { useFleet } from '../host/use-host.js';
import { openPane } from '../pane/pane-state.js';
import { Counts } from '../review/counts.js';
import { SECOND, stopwatch } from '../text/time.js';
import { StatusText } from '../tile/status.js';
import { Button } from '../ui/button.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { Scroller } from '../ui/scroller.js';
import { Title } from '../ui/title.js';
import { useClock } from '../ui/use-clock.js';
import { attemptsIn } from './group.js';
import { KeepDialog } from './keep-dialog.js';

const CELL = 'px-2 py-2';
const NUMBER = `${CELL} text-right whitespace-nowrap tabular-nums`;

function TimeSoFar({ agent: { workedMs, since } }: { agent: Agent }) {
  return stopwatch(workedMs + useClock(SECOND) - since);
}

function Row({ agent, others }: { agent: Agent; others: Agent[] }) {
  const { id, title, model, effort, status, check, changes, workedMs, tokens } = agent;
  const modelName = useFleet(({ models }) => models.find((each) => each.id === model)?.name);
  const isInTurn = isBusy(status) && status !== 'queued';
  useFileWatch(agent);

  function review() {
    closeDialog();
    openPane(id, 'changes');
  }

  return (
    <tr className="border-t">
      <th scope="row" className={`${CELL} w-2/5 max-w-0 text-left font-normal`}>
        <p className="flex font-medium" title={title}>
          <Title>{title}</Title>
        </p>
        <p className="truncate text-xs text-dim">
          {modelName ?? model} · {effort} · <StatusText agent={agent} />
        </p>
      </th>
      <td className={CELL}>
        <div className="flex items-center gap-1.5">
          <CheckIcon check={check} />
          <span className="first-letter:uppercase">{summarizeCheck(check)}</span>
        </div>
      </td>
      <td className={NUMBER}>
        <Counts added={changes?.added ?? 0} removed={changes?.removed ?? 0} />
        <p className="text-xs text-dim">{counted(changes?.files ?? 0, 'file')}</p>
      </td>
      <td className={NUMBER}>{isInTurn ? <TimeSoFar agent={agent} /> : stopwatch(workedMs)}</td>
      <td className={NUMBER}>{tokens.toLocaleString('en-US')}</td>
      <td className={`${NUMBER} space-x-1.5`}>
        <Button onClick={review}>Review</Button>
        <Button
          onClick={() =>
            openDialog(
              <KeepDialog
                kept={agent}
                others={others}
                onCancel={() => openDialog(<AttemptsDialog group={agent.attemptGroup} />)}
              />,
            )
          }
        >
          Keep
        </Button>
      </td>
    </tr>
  );
}

export default function AttemptsDialog({ group }: { group: string | null }) {
  const attempts = useFleet((fleet) => attemptsIn(fleet, group));
  return (
    <Modal className="flex max-w-4xl flex-col gap-3 p-5" onClose={closeDialog}>
      <ModalTitle>Attempts</ModalTitle>
      <Scroller label="Attempts side by side" className="-mx-2 min-h-0">
        <table className="w-full">
          <thead className="text-left text-xs text-dim *:*:font-medium">
            <tr>
              <th className={CELL}>Attempt</th>
              <th className={CELL}>Check</th>
              <th className={NUMBER}>Diff</th>
              <th className={NUMBER}>Time</th>
              <th className={NUMBER}>Tokens</th>
              <th>
                <span className="sr-only">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {attempts.map((agent) => (
              <Row
                key={agent.id}
                agent={agent}
                others={attempts.filter((each) => each !== agent)}
              />
            ))}
          </tbody>
        </table>
      </Scroller>
      <div className="flex shrink-0 items-center justify-between gap-3">
        <p className="text-dim">Keeping one removes the rest. They can be restored.</p>
        <Button onClick={closeDialog}>Close</Button>
      </div>
    </Modal>
  );
}
