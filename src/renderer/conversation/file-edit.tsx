import { Pencil } from 'lucide-react';
import { useState } from 'react';
import type { FileEdit, ItemState } from '../../shared/timeline.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';
import { Step } from './step.js';

const PAGE_LINES = 500;
const MADE = { add: 'Added', delete: 'Deleted', update: 'Edited' };
const PROPOSED = { add: 'Add', delete: 'Delete', update: 'Edit' };
const LINE_STYLES: Record<string, string> = {
  '+': 'bg-ok-soft',
  '-': 'bg-bad-soft',
  '@': 'text-dim',
};

export function Diff({ diff }: { diff: string }) {
  const [shown, setShown] = useState(PAGE_LINES);
  const lines = diff.split(/\r?\n/);
  return (
    <Scroller label="Diff" className="my-1 max-h-72 rounded-md bg-well py-1.5">
      {lines.slice(0, shown).map((line, at) => (
        <div key={at} className={`px-2.5 whitespace-pre-wrap ${LINE_STYLES[line.charAt(0)] ?? ''}`}>
          <Verbatim text={line} />
        </div>
      ))}
      {lines.length > shown && (
        <button
          type="button"
          className="px-2.5 text-accent underline"
          onClick={() => setShown(shown + PAGE_LINES)}
        >
          Show more ({lines.length - shown} lines left)
        </button>
      )}
    </Scroller>
  );
}

export function EditTitle({ file, isMade }: { file: FileEdit; isMade: boolean }) {
  return (
    <>
      {(isMade ? MADE : PROPOSED)[file.change]} <Verbatim text={file.path} />
      {file.movedTo !== null && (
        <>
          {' → '}
          <Verbatim text={file.movedTo} />
        </>
      )}
    </>
  );
}

export function FileEditView({ file, state }: { file: FileEdit; state: ItemState }) {
  const counts = (
    <span>
      <span className="text-ok">+{file.added}</span>{' '}
      <span className="text-bad">−{file.removed}</span>
    </span>
  );
  const title = <EditTitle file={file} isMade={state === 'done'} />;
  return (
    <Step icon={Pencil} state={state} title={title} aside={counts}>
      <Diff diff={file.diff} />
    </Step>
  );
}
