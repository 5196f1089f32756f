import { useVirtualizer } from '@tanstack/react-virtual';
import { Check } from 'lucide-react';
import { useRef } from 'react';
import type { ChangedFile } from '../../shared/review.js';
import { Counts } from './counts.js';
import { FileName } from './file-header.js';
import { useNoted } from './notes.js';

const ROW_HEIGHT = 26;

export function FileList({
  files,
  onPick,
}: {
  files: ChangedFile[];
  onPick: (file: ChangedFile) => void;
}) {
  const viewed = useNoted((state) => state.viewed);
  const scroller = useRef<HTMLElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- React Compiler is not in use
  const list = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  return (
    <nav
      ref={scroller}
      aria-label="Changed files"
      className="max-h-[30%] shrink-0 overflow-y-auto border-b p-1"
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const file = files[index];
          return (
            file && (
              <button
                key={index}
                type="button"
                className="absolute flex w-full items-center gap-2 rounded-md px-2 hover:bg-chosen"
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => onPick(file)}
              >
                <FileName file={file} />
                <span className="flex-1" />
                {viewed.includes(file.version) && (
                  <Check aria-label="Viewed" className="text-dim" />
                )}
                {file.added + file.removed > 0 && <Counts {...file} />}
              </button>
            )
          );
        })}
      </div>
    </nav>
  );
}
