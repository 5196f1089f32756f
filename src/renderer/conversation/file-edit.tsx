import { Pencil, SquareArrowOutUpRight } from 'lucide-react';
import { useState } from 'react';
import type { FileEdit, ItemOf } from '../../shared/timeline.js';
import { languageOf } from '../highlight/languages.js';
import { useHighlights } from '../highlight/use-highlights.js';
import { useFileOpener } from '../markdown/file-link.js';
import { Counts } from '../review/counts.js';
import { IconButton } from '../ui/button.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';
import { Step } from './step.js';
import { useFold } from './unfolding.js';

const PAGE_LINES = 500;
const MADE = { add: 'Added', delete: 'Deleted', update: 'Edited' };
const PROPOSED = { add: 'Add', delete: 'Delete', update: 'Edit' };
const LINE_STYLES: Record<string, string> = {
  '+': 'bg-ok-soft',
  '-': 'bg-bad-soft',
  '@': 'text-dim',
};

interface DiffProps {
  diff: string;
  /** Chooses the language. */
  path?: string;
  isWhole?: boolean;
}

const codeOf = (line: string) => (line.startsWith('@') ? '' : line.slice(1));

export function Diff({ diff, path = '', isWhole = false }: DiffProps) {
  const [asked, setShown] = useState(PAGE_LINES);
  const lines = diff.split(/\r?\n/);
  const shown = isWhole ? lines.length : asked;
  const code = lines.slice(0, asked).map(codeOf).join('\n');
  const [tokens = []] = useHighlights([code], languageOf(path));
  return (
    <Scroller label="Diff" className="my-1 max-h-72 rounded-md bg-well py-1.5">
      {lines.slice(0, shown).map((line, at) => (
        <div
          key={at}
          data-searched
          className={`px-2.5 whitespace-pre-wrap ${LINE_STYLES[line.charAt(0)] ?? ''}`}
        >
          <Verbatim text={tokens[at]?.length ? line.charAt(0) : line} />
          {tokens[at]?.map(({ text, color }, place) => (
            <span key={place} style={{ color }}>
              <Verbatim text={text} />
            </span>
          ))}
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
      {(isMade ? MADE : PROPOSED)[file.change]}{' '}
      <span data-searched>
        <Verbatim text={file.path} />
      </span>
      {file.movedTo !== null && (
        <>
          {' → '}
          <Verbatim text={file.movedTo} />
        </>
      )}
    </>
  );
}

export function LineCounts({ files }: { files: FileEdit[] }) {
  const total = (side: 'added' | 'removed') => files.reduce((sum, file) => sum + file[side], 0);
  return <Counts added={total('added')} removed={total('removed')} />;
}

const firstHunkLine = (diff: string) => Number(/^@@ -\S+ \+(\d+)/.exec(diff)?.[1]) || undefined;

export function FileEditView({ item, file }: { item: ItemOf<'edit'>; file: FileEdit }) {
  const fold = useFold(item.id, file.path);
  const open = useFileOpener();
  const isMade = item.state === 'done';
  const path = file.movedTo ?? file.path;
  const opener = open && isMade && file.change !== 'delete' && (
    <IconButton
      icon={SquareArrowOutUpRight}
      label="Open in the editor"
      onClick={() => open({ path, line: firstHunkLine(file.diff) })}
    />
  );
  return (
    <Step
      fold={fold}
      icon={Pencil}
      state={item.state}
      title={<EditTitle file={file} isMade={isMade} />}
      aside={<LineCounts files={[file]} />}
      action={opener}
    >
      <Diff diff={file.diff} path={path} isWhole={fold.isFound} />
    </Step>
  );
}
