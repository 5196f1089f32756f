import { Trash2 } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { type LineComment, MAX_COMMENT_LENGTH } from '../../shared/review.js';
import { IconButton } from '../ui/button.js';
import { isComposing } from '../ui/keys.js';
import { Verbatim } from '../ui/verbatim.js';
import { useNoted, useNotes } from './notes.js';

const placeOf = ({ line, lastLine, side }: LineComment) =>
  `${side === 'old' ? 'removed ' : ''}${line === lastLine ? `line ${line}` : `lines ${line}–${lastLine}`}`;

function leaveOnEscape(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== 'Escape' || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  const line = event.currentTarget.closest('[data-row]')?.querySelector('button');
  (line ?? event.currentTarget.closest<HTMLElement>('[tabindex]'))?.focus();
}

/** `isAdrift` where its lines are out of sight or have changed, so it quotes them. */
export function CommentBox({ comment, isAdrift }: { comment: LineComment; isAdrift?: boolean }) {
  const notes = useNotes();
  const isEditing = useNoted(({ editingId }) => editingId === comment.id);
  const box = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    const element = box.current;
    // Scrolled back into view, it must not take the keyboard from another control.
    const isFree = document.activeElement?.matches('body, [data-line]');
    if (!isEditing || !element || !isFree) return;
    element.focus();
    element.setSelectionRange(element.value.length, element.value.length);
  }, [isEditing]);

  function leave() {
    if (!document.hasFocus()) return;
    if (comment.text.trim() === '') notes.remove(comment);
    else notes.store.setState({ editingId: null });
  }

  return (
    <div className="my-1.5 mr-3 ml-12 rounded-lg border bg-raised font-sans text-[13px]/5 has-[textarea:focus]:border-accent">
      {(isAdrift || comment.line !== comment.lastLine) && (
        <p className="truncate px-2.5 pt-1.5 text-xs text-dim">
          On {placeOf(comment)}
          {isAdrift && (
            <>
              {' of '}
              <Verbatim text={`${comment.path}: ${comment.quote.trim().slice(0, 200)}`} />
            </>
          )}
        </p>
      )}
      <div className="flex items-start pr-1">
        <textarea
          ref={box}
          aria-label={`Comment on ${placeOf(comment)} of ${comment.path}`}
          placeholder="Tell the agent what to change"
          rows={1}
          maxLength={MAX_COMMENT_LENGTH}
          className="field-sizing-content max-h-60 flex-1 resize-none px-2.5 py-1.5 outline-none"
          value={comment.text}
          onChange={(event) => notes.write({ ...comment, text: event.target.value })}
          onKeyDown={leaveOnEscape}
          onBlur={leave}
        />
        <span className="py-1">
          <IconButton icon={Trash2} label="Delete comment" onClick={() => notes.remove(comment)} />
        </span>
      </div>
    </div>
  );
}
