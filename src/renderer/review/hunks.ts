export type Side = 'old' | 'new';

export interface Line {
  sign: '+' | '-' | ' ';
  text: string;
  /** Its number on each side that has it. */
  old?: number;
  new?: number;
  /** What its text does not show, such as a missing line break. */
  remark?: string;
  /** The text of the line that it replaces, or is replaced by. */
  counterpart?: string;
}

/** A line before and after. Both are the same where it is unchanged. */
type Pair = Partial<Record<Side, Line>>;

/** A few lines of a hunk, which are drawn and highlighted together. */
export interface Block {
  /** Set on a hunk's first block: where the hunk is, such as a function's name. */
  heading: string | null;
  rows: Line[][];
  previous: Block | null;
}

const BLOCK_ROWS = 24;
const HEADER = /^@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/;

function readLines(rows: string[], first: Record<Side, number>): Line[] {
  const next = { ...first };
  const lines: Line[] = [];
  for (const row of rows) {
    const [sign] = row;
    const last = lines.at(-1);
    if (sign === '\\' && last) last.remark = 'no line break at the end';
    if (sign !== '+' && sign !== '-' && sign !== ' ') continue;
    lines.push({
      sign,
      text: row.slice(1).replace(/\r$/, ''),
      ...(sign !== '+' && { old: next.old++ }),
      ...(sign !== '-' && { new: next.new++ }),
      ...(sign !== ' ' && row.endsWith('\r') && { remark: 'CRLF' }),
    });
  }
  return lines;
}

/** Only where as many lines come as go. Otherwise there is no telling which became which. */
function linkCounterparts(lines: Line[]): void {
  const signs = lines.map(({ sign }) => sign).join('');
  for (const { 0: run, 1: removed = '', index } of signs.matchAll(/(-+)\+*/g)) {
    if (run.length !== removed.length * 2) continue;
    const both = lines.slice(index, index + run.length);
    for (const [at, line] of both.entries()) line.counterpart = both.at(at - removed.length)?.text;
  }
}

/** Sets each run of added lines beside the removed ones before it. */
function pairUp(lines: Line[]): Pair[] {
  const pairs: Pair[] = [];
  let open = 0;
  for (const line of lines) {
    if (line.sign === '-') pairs.push({ old: line });
    else if (line.sign === ' ') open = pairs.push({ old: line, new: line });
    else {
      pairs[open] = { ...pairs[open], new: line };
      open++;
    }
  }
  return pairs;
}

/** The lines of each row: one in a unified view, and up to two in a split one. */
const rowsOf = (lines: Line[], isSplit: boolean): Line[][] =>
  isSplit
    ? pairUp(lines).map((pair) =>
        [...new Set([pair.old, pair.new])].filter((line) => line !== undefined),
      )
    : lines.map((line) => [line]);

/** Reads the hunks of one file, as git prints them. */
export function parseHunks(text: string, isSplit: boolean): Block[] {
  const blocks: Block[] = [];
  for (const hunk of text.split(/\n(?=@@ )/)) {
    const [header = '', ...body] = hunk.split('\n');
    const [, old, next, heading = ''] = HEADER.exec(header) ?? [];
    const lines = readLines(body, { old: Number(old), new: Number(next) });
    linkCounterparts(lines);
    const rows = rowsOf(lines, isSplit);
    const isAtTop = blocks.length === 0 && Number(next) <= 1;
    for (let at = 0; at < rows.length; at += BLOCK_ROWS) {
      blocks.push({
        heading: at > 0 || isAtTop ? null : heading,
        rows: rows.slice(at, at + BLOCK_ROWS),
        previous: at > 0 ? (blocks.at(-1) ?? null) : null,
      });
    }
  }
  return blocks;
}

export const linesOn = (side: Side, { rows }: Block): Line[] =>
  rows.flat().filter((line) => line[side] !== undefined);

/** The side whose numbers a comment on the line uses. */
export const sideOf = (line: Line): Side => (line.sign === '-' ? 'old' : 'new');
