import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { ChangedFile, Changes } from '../../shared/review.js';
import { Reading } from '../ui/reading.js';
import { Scroller } from '../ui/scroller.js';
import { BlockView } from './block-view.js';
import { CommentBox } from './comment-box.js';
import { FileHeader } from './file-header.js';
import { FileList } from './file-list.js';
import { useNoted } from './notes.js';
import { type Row, rowsOf } from './rows.js';
import { useBlocks } from './use-blocks.js';

const PLAIN = {
  binary: 'A binary file, or one over 4 MB.',
  large: 'Too many lines changed to show here.',
  submodule: 'The submodule is at another commit.',
  'same-text': 'No lines changed.',
};

interface DiffListProps {
  agentId: string;
  changes: Changes;
  isSplit: boolean;
  showsFiles: boolean;
  canDiscard: boolean;
}

/** All files as one list, of which only what is in view is fetched and drawn. */
export function DiffList({ agentId, changes, isSplit, showsFiles, canDiscard }: DiffListProps) {
  const comments = useNoted((state) => state.comments);
  const viewed = useNoted((state) => state.viewed);
  const [folds, setFolds] = useState<Record<string, boolean>>({});
  const { blocksOf, read, error } = useBlocks(agentId, changes, isSplit);
  const rows = useMemo(() => {
    const seen = new Set(viewed);
    const isFolded = ({ version, generated }: ChangedFile) =>
      folds[version] ?? (generated || seen.has(version));
    return rowsOf(changes.files, comments, { isFolded, blocksOf });
  }, [changes, comments, viewed, folds, blocksOf]);

  const scroller = useRef<HTMLDivElement>(null);
  const headerAbove = (index: number) =>
    rows.findLastIndex((row, at) => at <= index && row.kind === 'header');
  // oxlint-disable-next-line react/incompatible-library -- React Compiler is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => rows[index]?.height ?? 0,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    rangeExtractor: (range) =>
      [
        ...new Set([Math.max(headerAbove(range.startIndex), 0), ...defaultRangeExtractor(range)]),
      ].toSorted((a, b) => a - b),
  });
  const shown = list.getVirtualItems();
  const pinned = headerAbove(list.range?.startIndex ?? 0);

  const firstUnread = shown.find(({ index }) => rows[index]?.kind === 'unread')?.index;
  const readFrom = useEffectEvent((all: Row[], index: number) =>
    read(all.slice(index).flatMap((row) => (row.kind === 'unread' ? row.file : []))),
  );
  useEffect(() => {
    if (firstUnread !== undefined) void readFrom(rows, firstUnread);
  }, [rows, firstUnread]);

  const scrollTo = (file: ChangedFile) =>
    list.scrollToIndex(
      rows.findIndex((row) => row.kind === 'header' && row.file === file),
      { align: 'start' },
    );

  function fold(file: ChangedFile, index: number, isFolded: boolean) {
    // Folding the file being read would otherwise land somewhere in a later one.
    if (index === pinned) scrollTo(file);
    setFolds({ ...folds, [file.version]: isFolded });
  }

  function draw(row: Row, index: number) {
    switch (row.kind) {
      case 'header':
        return (
          <FileHeader
            agentId={agentId}
            file={row.file}
            isFolded={row.isFolded}
            canDiscard={canDiscard}
            onFold={(isFolded) => fold(row.file, index, isFolded)}
          />
        );
      case 'block':
        return (
          <BlockView path={row.path} block={row.block} blocks={row.blocks} isSplit={isSplit} />
        );
      case 'comment':
        return <CommentBox comment={row.comment} isAdrift />;
      case 'plain':
        return <p className="py-3 pl-7.5 text-dim">{PLAIN[row.reason]}</p>;
      case 'unread':
        return (
          <div className="p-3" style={{ minHeight: row.height }}>
            <Reading what="this file" error={error} askAgain={() => void read([row.file])} />
          </div>
        );
    }
  }

  return (
    <>
      {showsFiles && <FileList files={changes.files} onPick={scrollTo} />}
      <Scroller ref={scroller} label="Diff" className="min-h-0 flex-1 scroll-pt-8 contain-strict">
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {shown.map(({ key, index, start }) => {
            const row = rows[index];
            const isPinned = index === pinned;
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                className={`w-full ${isPinned ? 'sticky top-0 z-10' : 'absolute'}`}
                style={isPinned ? undefined : { top: start }}
              >
                {row && draw(row, index)}
              </div>
            );
          })}
        </div>
        {changes.files.length === 0 && (
          <p className="p-8 text-center text-dim">No files have changed.</p>
        )}
      </Scroller>
    </>
  );
}
