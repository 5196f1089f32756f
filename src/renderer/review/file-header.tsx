import { ChevronDown, ChevronRight, SquareArrowOutUpRight, Undo2 } from 'lucide-react';
import type { ChangedFile } from '../../shared/review.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { openInEditor } from '../hosts/open-in-editor.js';
import { IconButton } from '../ui/button.js';
import { Verbatim } from '../ui/verbatim.js';
import { Counts } from './counts.js';
import { useNoted, useNotes } from './notes.js';

const MODES: Record<string, string> = {
  '100644': 'now a plain file',
  '100755': 'now executable',
  '120000': 'now a link',
};

function remarksOn({ change, mode, generated }: ChangedFile) {
  const remarks = [
    change === 'add' && 'new',
    change === 'delete' && 'deleted',
    mode && MODES[mode.to],
    generated && 'generated',
  ];
  return remarks.filter(Boolean).join(' · ');
}

export function FileName({ file }: { file: ChangedFile }) {
  const name = file.movedFrom === null ? file.path : `${file.movedFrom} → ${file.path}`;
  return (
    <>
      {/* Right to left only so that a long path loses its start, not the file's name. */}
      <span dir="rtl" title={name} className="truncate">
        <Verbatim text={name} />
      </span>
      <span className="shrink-0 text-xs text-dim @max-md:hidden">{remarksOn(file)}</span>
    </>
  );
}

interface FileHeaderProps {
  agentId: string;
  file: ChangedFile;
  isFolded: boolean;
  canDiscard: boolean;
  onFold: (isFolded: boolean) => void;
}

export function FileHeader({ agentId, file, isFolded, canDiscard, onFold }: FileHeaderProps) {
  const host = useHost();
  const notes = useNotes();
  const isViewed = useNoted(({ viewed }) => viewed.includes(file.version));
  const Chevron = isFolded ? ChevronRight : ChevronDown;

  function markViewed(viewed: boolean) {
    notes.markViewed(file.version, viewed);
    onFold(viewed);
  }

  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a fieldset cannot be laid out so
      role="group"
      aria-label={file.path}
      className="flex h-8 items-center gap-1.5 border-b bg-raised pr-3"
    >
      <button
        type="button"
        aria-expanded={!isFolded}
        className="flex h-full flex-1 items-center gap-2 pl-2 -outline-offset-2"
        onClick={() => onFold(!isFolded)}
      >
        <Chevron className="text-dim" />
        <FileName file={file} />
      </button>
      {file.added + file.removed > 0 && <Counts {...file} />}
      {file.change !== 'delete' && (
        <span className="shrink-0 @max-md:hidden">
          <IconButton
            icon={SquareArrowOutUpRight}
            label="Open in editor"
            onClick={() => reportRefusal(openInEditor(host, { id: agentId, path: file.path }))}
          />
        </span>
      )}
      {canDiscard && (
        <IconButton icon={Undo2} label="Discard changes" onClick={() => void notes.discard(file)} />
      )}
      <label className="flex shrink-0 items-center gap-1.5 text-xs text-dim">
        <input
          type="checkbox"
          checked={isViewed}
          onChange={(event) => markViewed(event.target.checked)}
        />
        Viewed
      </label>
    </div>
  );
}
