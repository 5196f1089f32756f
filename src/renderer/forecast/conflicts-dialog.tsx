import { X } from 'lucide-react';
import { useState } from 'react';
import type { Conflict } from '../../shared/forecast.js';
import { closeDialog, openDialog } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { counted } from '../../shared/words.js';
import { IconButton } from '../ui/button.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { SelectField } from '../ui/field.js';
import { Reading } from '../ui/reading.js';
import { Scroller } from '../ui/scroller.js';
import { useAnswer } from '../ui/use-answer.js';
import { ConflictedFileView } from './conflicted-file.js';

const BASE = '';

const keyOf = ({ agentId }: Conflict) => agentId ?? BASE;

function Lines({ id, title, conflict }: { id: string; title: string; conflict: Conflict }) {
  const { api } = useHost();
  const otherId = conflict.agentId;
  const version = useFleet(({ agents }) =>
    [id, otherId ?? id].map((each) => agents[each]?.forecast?.tree).join(),
  );
  const { answer, ...asking } = useAnswer(`${otherId} ${version}`, (signal) =>
    api.forecasts.lines({ id, otherId }, { signal }),
  );
  return (
    <Scroller label="Conflicting lines" className="grid min-h-20 content-start gap-3">
      {!answer && <Reading what="the conflicting lines" {...asking} />}
      {answer?.files.map((file) => (
        <ConflictedFileView key={file.path} file={file} own={title} other={conflict.name} />
      ))}
      {conflict.fileCount === 0 && <p>One moves a folder in which the other adds files.</p>}
      {answer && answer.more > 0 && (
        <p className="text-dim">And {counted(answer.more, 'more file')}.</p>
      )}
    </Scroller>
  );
}

function ConflictsDialog({ id }: { id: string }) {
  const title = useFleet(({ agents }) => agents[id]?.title ?? '');
  const conflicts = useFleet(({ agents }) => agents[id]?.forecast?.conflicts ?? []).toSorted(
    (a, b) => Number(a.onlyLockfiles) - Number(b.onlyLockfiles),
  );
  const [choice, setChoice] = useState<string>();
  const conflict = conflicts.find((each) => keyOf(each) === choice) ?? conflicts[0];
  return (
    <Modal className="flex max-w-5xl flex-col gap-3 p-5" onClose={closeDialog}>
      <div className="flex items-start justify-between gap-2">
        <ModalTitle>{`Conflicts of “${title}”`}</ModalTitle>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </div>
      {conflict && conflicts.length > 1 && (
        <SelectField
          label="With"
          value={keyOf(conflict)}
          options={conflicts.map((each) => ({
            value: keyOf(each),
            label: `${each.name} (${counted(each.fileCount, each.onlyLockfiles ? 'lockfile' : 'file')})`,
          }))}
          onChange={setChoice}
        />
      )}
      {conflict ? (
        <>
          <Lines id={id} title={title} conflict={conflict} />
          <p className="shrink-0 text-dim">
            This is a forecast, and no file has been touched. A landing that meets this conflict is
            set aside, and “Ask to resolve” then hands it to the agent.
          </p>
        </>
      ) : (
        <p className="text-dim">No conflict is forecast any more.</p>
      )}
    </Modal>
  );
}

export const showConflicts = (id: string): void => openDialog(<ConflictsDialog id={id} />);
