import { type KeyboardEvent, memo, type MouseEvent } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { revealHidden } from '../../shared/hidden-characters.js';
import { counted } from '../../shared/words.js';
import type { Token } from '../highlight/messages.js';
import { Verbatim } from '../ui/verbatim.js';
import { commentOn, isAnchor, stretch } from './anchors.js';
import { changedSpan, sliceTokens } from './changed-words.js';
import { CommentBox } from './comment-box.js';
import { type Block, type Line, type Side, sideOf } from './hunks.js';
import { useNoted, useNotes } from './notes.js';
import { MAX_LINE_LENGTH, useTokens } from './use-tokens.js';

const TINTS = { '+': 'bg-ok-soft', '-': 'bg-bad-soft', ' ': '' };
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const colour = (tokens: Token[]) =>
  tokens.map((token, at) => (
    <span key={at} style={{ color: token.color }}>
      {token.text}
    </span>
  ));

/** Only a line that is drawn is compared with its counterpart. */
function Code({ line, text, tokens = [{ text }] }: { line: Line; text: string; tokens?: Token[] }) {
  const span = line.counterpart && changedSpan(text, line.counterpart.slice(0, MAX_LINE_LENGTH));
  if (!span) return <code>{colour(tokens)}</code>;
  const [start, end] = span;
  return (
    <code>
      {colour(sliceTokens(tokens, 0, start))}
      <mark
        className={`rounded-xs py-px text-text ${line.sign === '+' ? 'bg-ok/25' : 'bg-bad/25'}`}
      >
        {text.slice(start, end)}
      </mark>
      {colour(sliceTokens(tokens, end))}
    </code>
  );
}

function LineText({ line, tokens }: { line: Line; tokens: Token[] | undefined }) {
  const text = line.text.slice(0, MAX_LINE_LENGTH);
  const rest = line.text.length - text.length;
  const remark = rest > 0 ? counted(rest, 'more character') : line.remark;
  const hidesSomething = revealHidden(text).some(({ isRevealed }) => isRevealed);

  return (
    <span className="flex-1 pr-2 wrap-anywhere whitespace-pre-wrap">
      {hidesSomething ? <Verbatim text={text} /> : <Code line={line} text={text} tokens={tokens} />}
      {remark && <span className="ml-2 font-sans text-dim italic select-none">{remark}</span>}
    </span>
  );
}

/** Tab visits one line of each block, and the arrow keys the rest. */
function stepThroughLines(event: KeyboardEvent<HTMLButtonElement>) {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const list = event.currentTarget.closest('[role=group]');
  const buttons = [...(list?.querySelectorAll<HTMLElement>('[data-line]') ?? [])];
  buttons[buttons.indexOf(event.currentTarget) + step]?.focus();
}

interface BlockViewProps {
  path: string;
  block: Block;
  /** All of the file's. */
  blocks: Block[];
  isSplit: boolean;
}

export const BlockView = memo(function BlockView({ path, block, blocks, isSplit }: BlockViewProps) {
  const notes = useNotes();
  const tokens = useTokens(block, path);
  const comments = useNoted(
    useShallow((state) => state.comments.filter((each) => each.path === path)),
  );

  function comment(event: MouseEvent<HTMLElement>, line: Line) {
    const { editingId } = notes.store.getState();
    const open = comments.find(({ id, side }) => id === editingId && side === sideOf(line));
    // Safari does not focus a button that is clicked, and the comment takes over from it.
    if (!open || !event.shiftKey) event.currentTarget.focus();
    notes.write(open && event.shiftKey ? stretch(open, line, blocks) : commentOn(path, line));
  }

  const cell = (line: Line | undefined, side: Side) =>
    line ? (
      <div className={`group/line flex flex-1 ${TINTS[line.sign]}`}>
        <button
          type="button"
          data-line
          tabIndex={line === block.rows[0]?.[0] ? 0 : -1}
          aria-label={`Comment on ${side === 'old' ? 'old ' : ''}line ${line[side]}`}
          className="relative h-5 w-12 shrink-0 pr-2 text-right text-dim tabular-nums select-none hover:text-accent"
          // With Shift, the open comment keeps the keyboard.
          onMouseDown={(event) => event.shiftKey && event.preventDefault()}
          onClick={(event) => comment(event, line)}
          onKeyDown={stepThroughLines}
        >
          <span className="absolute left-0.5 hidden font-bold text-accent group-hover/line:block">
            +
          </span>
          {line[side]}
        </button>
        <span className="w-4 shrink-0 text-dim select-none">{line.sign}</span>
        <LineText line={line} tokens={tokens?.get(line)} />
      </div>
    ) : (
      <div className="flex-1 bg-well" />
    );

  return (
    <div className="font-mono text-xs/5">
      {block.heading !== null && (
        <div className="truncate bg-well pl-6.5 whitespace-pre text-dim select-none">
          <Verbatim text={`···  ${block.heading}`} />
        </div>
      )}
      {block.rows.map((lines, at) => (
        <div key={at} data-row>
          {isSplit ? (
            <div className="flex divide-x">
              {cell(
                lines.find((line) => line.old),
                'old',
              )}
              {cell(
                lines.find((line) => line.new),
                'new',
              )}
            </div>
          ) : (
            lines[0] && cell(lines[0], sideOf(lines[0]))
          )}
          {comments
            .filter((each) => lines.some((line) => isAnchor(line, each)))
            .map((each) => (
              <CommentBox key={each.id} comment={each} />
            ))}
        </div>
      ))}
    </div>
  );
});
