import type { FileEdit } from '../../../shared/timeline.js';

/** A file's lines, or null where there is no file. */
export type Content = string[] | null;

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? /;

export const linesOf = (text: string): string[] =>
  text === '' ? [] : text.replace(/\n$/, '').split('\n');

const isSame = (a: Content, b: Content) =>
  a?.length === b?.length && (a ?? []).every((line, at) => line === b?.[at]);

/** Gives nothing unless each hunk fits exactly where it says. */
function applyDiff(lines: string[], diff: string): string[] | undefined {
  const result: string[] = [];
  let taken = 0;
  const keepUpTo = (end: number) => {
    for (const line of lines.slice(taken, end)) result.push(line);
    taken = Math.max(taken, end);
  };
  for (const row of diff.split('\n')) {
    const [, start, count] = HUNK_HEADER.exec(row) ?? [];
    const [sign, text] = [row.charAt(0), row.slice(1)];
    if (start) keepUpTo(Number(start) - (count === '0' ? 0 : 1));
    if ((sign === ' ' || sign === '-') && lines[taken++] !== text) return undefined;
    if (sign === ' ' || sign === '+') result.push(text);
  }
  keepUpTo(lines.length);
  return result;
}

/** What the edit makes of `content`, or undefined if it was made to something else. */
export function applyEdit(content: Content, { change, diff }: FileEdit): Content | undefined {
  if (change === 'add') return applyDiff([], diff);
  const result = content ? applyDiff(content, diff) : undefined;
  if (change === 'update') return result;
  return result?.length === 0 ? null : undefined;
}

/** Whether some unbroken run of the edits turns `from` into exactly `to`. */
export function leadsTo(
  from: Content,
  to: Content,
  edits: ((content: Content) => Content | undefined)[],
): boolean {
  let reached: Content[] = [];
  return edits.some((edit) => {
    reached = [from, ...reached].map(edit).filter((content) => content !== undefined);
    return reached.some((content) => isSame(content, to));
  });
}
