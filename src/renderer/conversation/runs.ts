import type { FileEdit, Item } from '../../shared/timeline.js';
import { counted } from '../../shared/words.js';

/** One item, or a run of them that shows as one line. */
export type Row = Item[];

const MIN_FOLDED_FILES = 3;

/** What is unfinished or was denied, and pictures, stay in sight. */
function familyOf(item: Item) {
  if (item.kind === 'edit') return item.state === 'done' ? 'edit' : undefined;
  const isCall = item.kind === 'command' || (item.kind === 'tool' && item.purpose !== 'image');
  return isCall && (item.state === 'done' || item.state === 'failed') ? 'call' : undefined;
}

export const filesOf = (run: Row): FileEdit[] =>
  run.flatMap((item) => (item.kind === 'edit' ? item.files : []));

export const isRun = (row: Row): boolean =>
  row[0]?.kind === 'edit'
    ? row[0].state === 'done' && filesOf(row).length >= MIN_FOLDED_FILES
    : row.length > 1;

const isThought = (item: Item | undefined) => item?.kind === 'reasoning' && item.state === 'done';

/** Thoughts between two calls fold away with them. */
export function toRows(all: Item[]): Row[] {
  const items = all.filter((item) => !isThought(item) || item.text !== '');
  const rows: Row[] = [];
  for (let start = 0, end = 1; start < items.length; start = end++) {
    const family = familyOf(items[start] as Item);
    for (let at = end; at < items.length; at++) {
      if (family && familyOf(items[at] as Item) === family) end = at + 1;
      else if (!family || !isThought(items[at])) break;
    }
    const row = items.slice(start, end);
    if (isRun(row)) rows.push(row);
    else for (const item of row) rows.push([item]);
  }
  return rows;
}

const times = (count: number) => ['once', 'twice'][count - 1] ?? `${count} times`;

/** Such as "Read 6 files, searched twice". */
export function summarize(run: Row): string {
  const count = (purpose: string) =>
    run.filter((item) => 'purpose' in item && item.purpose === purpose).length;
  const edited = new Set(filesOf(run).map(({ path }) => path)).size;
  const read = new Set(run.flatMap((item) => (item.kind === 'command' ? item.reads : []))).size;
  const deeds = [
    edited && `edited ${counted(edited, 'file')}`,
    read && `read ${counted(read, 'file')}`,
    count('search') && `searched ${times(count('search'))}`,
    count('other') && `ran ${counted(count('other'), 'command')}`,
    count('call') && `called ${counted(count('call'), 'tool')}`,
    count('web') && `searched the web ${times(count('web'))}`,
  ];
  return deeds
    .filter(Boolean)
    .join(', ')
    .replace(/^./, (first) => first.toUpperCase());
}
