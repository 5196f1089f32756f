import { type LineComment, MAX_COMMENT_LENGTH } from '../../shared/review.js';
import { type Block, type Line, linesOn, sideOf } from './hunks.js';

const MAX_QUOTED_LINE = 200;

const quoteOf = (lines: Line[]) =>
  lines.map(({ text }) => text.slice(0, MAX_QUOTED_LINE)).join('\n');

/** Whether the comment ends at this line, and the line still reads as it did. */
export function isAnchor(line: Line, { side, lastLine, quote }: LineComment): boolean {
  if (side !== sideOf(line) || line[side] !== lastLine) return false;
  return quote.slice(quote.lastIndexOf('\n') + 1) === quoteOf([line]);
}

export function commentOn(path: string, line: Line): LineComment {
  const side = sideOf(line);
  const number = line[side] ?? 1;
  return {
    id: crypto.randomUUID(),
    path,
    side,
    line: number,
    lastLine: number,
    quote: quoteOf([line]),
    text: '',
  };
}

/** Stretches a comment to reach another line on its side of the file. */
export function stretch(comment: LineComment, to: Line, blocks: Block[]): LineComment {
  const { side } = comment;
  const number = to[side] ?? comment.line;
  const [line, lastLine] = [Math.min(comment.line, number), Math.max(comment.lastLine, number)];
  const covered = blocks
    .flatMap((block) => linesOn(side, block))
    .filter(({ [side]: at = 0 }) => at >= line && at <= lastLine);
  return { ...comment, line, lastLine, quote: quoteOf(covered).slice(-MAX_COMMENT_LENGTH) };
}
