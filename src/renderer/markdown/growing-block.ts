import type { MarkedToken, Tokens } from 'marked';

/**
 * The start of a list, table or code block, which no further text can change. The lexer is given a short
 * `standIn` in its place, and `join` puts it back into what comes out.
 */
export interface SettledStart {
  raw: string;
  standIn: string;
  /** Undefined where the rest turns out to change the start after all. */
  join(rest: MarkedToken): MarkedToken | undefined;
}

const FENCE = /^(?:```|~~~).*\n/;
const BULLET = /^(?:[-+*]|\d+[.)])(?= )/;
const TABLE_HEAD_LINES = 2;

function settleCode({ raw: whole }: Tokens.Code): SettledStart | undefined {
  const standIn = FENCE.exec(whole)?.[0];
  // Two lines are left over, since the last may be the closing fence.
  const end = whole.lastIndexOf('\n', whole.trimEnd().lastIndexOf('\n') - 1) + 1;
  if (!standIn || end <= standIn.length) return undefined;
  const raw = whole.slice(0, end);
  const lines = raw.slice(standIn.length);
  return {
    raw,
    standIn,
    join: (rest) =>
      rest.type === 'code'
        ? { ...rest, raw: raw + rest.raw.slice(standIn.length), text: lines + rest.text }
        : undefined,
  };
}

function settleList(list: Tokens.List): SettledStart | undefined {
  const items = list.items.slice(0, -2);
  const raw = items.map((item) => item.raw).join('');
  const bullet = BULLET.exec(raw)?.[0];
  const isAtMargin = list.raw.startsWith(raw) && BULLET.test(list.raw.slice(raw.length));
  if (!bullet || !isAtMargin) return undefined;
  const standIn = `${bullet} x\n${list.loose ? '\n' : ''}`;
  return {
    raw,
    standIn,
    // One blank line between any two items makes paragraphs of all.
    join: (rest) =>
      rest.type === 'list' && rest.loose === list.loose
        ? {
            ...rest,
            raw: raw + rest.raw.slice(standIn.length),
            items: [...items, ...rest.items.slice(1)],
          }
        : undefined,
  };
}

function settleTable(table: Tokens.Table): SettledStart | undefined {
  const rows = table.rows.slice(0, -1);
  if (rows.length === 0) return undefined;
  const lines = table.raw.split(/(?<=\n)/);
  const standIn = lines.slice(0, TABLE_HEAD_LINES).join('');
  const raw = lines.slice(0, TABLE_HEAD_LINES + rows.length).join('');
  return {
    raw,
    standIn,
    join: (rest) =>
      rest.type === 'table'
        ? { ...rest, raw: raw + rest.raw.slice(standIn.length), rows: [...rows, ...rest.rows] }
        : undefined,
  };
}

/** `block` has to be lexed from whole lines. */
export function settledStartOf(block: MarkedToken | undefined): SettledStart | undefined {
  if (block?.type === 'code') return settleCode(block);
  if (block?.type === 'table') return settleTable(block);
  return block?.type === 'list' ? settleList(block) : undefined;
}
