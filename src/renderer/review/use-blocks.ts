import { useCallback, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.js';
import { type ChangedFile, type Changes, PATCH_BATCH } from '../../shared/review.js';
import { useHost } from '../host/use-host.js';
import { type Block, parseHunks } from './hunks.js';

/** A request takes files until it has about this many changed lines. */
const BATCH_LINES = 1000;

/** Keeps a command line within what Windows allows. */
const BATCH_NAME_LENGTH = 16_000;

interface Hunks {
  text: string;
  unified?: Block[];
  split?: Block[];
}

function batchOf(files: ChangedFile[]) {
  const batch: ChangedFile[] = [];
  let [lines, length] = [0, 0];
  for (const file of files.slice(0, PATCH_BATCH)) {
    lines += file.added + file.removed;
    length += file.path.length + (file.movedFrom?.length ?? 0);
    if (batch.length > 0 && (lines > BATCH_LINES || length > BATCH_NAME_LENGTH)) break;
    batch.push(file);
  }
  return batch;
}

/** The lines of the files that have come into view. A file is read once for each version of it. */
export function useBlocks(id: string, { range, files }: Changes, isSplit: boolean) {
  const { api } = useHost();
  const [known, setKnown] = useState(() => new Map<string, Hunks>());
  const [error, setError] = useState<string | null>(null);
  const isReading = useRef(false);
  const versions = useMemo(() => new Set(files.map(({ version }) => version)), [files]);

  /** Reads the first few of `wanted`. Ask again once they have come. */
  async function read(wanted: ChangedFile[]) {
    if (isReading.current || wanted.length === 0) return;
    isReading.current = true;
    const batch = batchOf(wanted);
    try {
      const texts = await api.review.hunks({ id, range, files: batch });
      const added = batch.map(({ version }, at) => [version, { text: texts[at] ?? '' }] as const);
      setKnown(
        (old) => new Map([...[...old].filter(([version]) => versions.has(version)), ...added]),
      );
      setError(null);
    } catch (cause) {
      setError(messageOf(cause));
    } finally {
      isReading.current = false;
    }
  }

  const blocksOf = useCallback(
    ({ version }: ChangedFile) => {
      const hunks = known.get(version);
      return hunks && (hunks[isSplit ? 'split' : 'unified'] ??= parseHunks(hunks.text, isSplit));
    },
    [known, isSplit],
  );
  return { blocksOf, read, error };
}
