import { counted } from '../../shared/words.js';
import { FooterTools } from '../pane/pane-tools.js';
import { Button } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { useAction } from '../ui/use-action.js';
import { Verbatim } from '../ui/verbatim.js';
import { useNoted, useNotes } from './notes.js';

export function ReviewFooter() {
  const notes = useNotes();
  const count = useNoted(({ comments }) => comments.filter(({ text }) => text.trim()).length);
  const discarded = useNoted((state) => state.discarded.at(-1));
  const error = useNoted((state) => state.error);
  const { run, isPending } = useAction();
  return (
    <>
      <div className="grid shrink-0 gap-1.5 px-4.5 pt-2 empty:hidden">
        <ErrorText>{error}</ErrorText>
        {discarded !== undefined && (
          <div className="flex items-center gap-1.5">
            <p className="flex-1 truncate text-dim">
              Discarded <Verbatim text={discarded} />
            </p>
            <Button disabled={isPending} onClick={() => run(() => notes.undoDiscard())}>
              Undo discard
            </Button>
          </div>
        )}
      </div>
      <FooterTools>
        <Button
          title="Click a line’s number to comment on it."
          disabled={isPending || count === 0}
          onClick={() => run(() => notes.send())}
        >
          Send {count > 0 ? counted(count, 'comment') : 'comments'}
        </Button>
      </FooterTools>
    </>
  );
}
