import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { counted } from '../../shared/words.js';
import { useHost } from '../host/use-host.js';
import { PaneTools } from '../pane/pane-tools.js';
import { Reading } from '../ui/reading.js';
import { DiffList } from './diff-list.js';
import { NotesContext, notesOf } from './notes.js';
import { ReviewFooter } from './review-footer.js';
import { useChanges } from './use-changes.js';

const TOOL = 'rounded-md border bg-tile px-2.5 py-0.5 font-medium hover:bg-chosen';
const TOGGLE = `${TOOL} shrink-0 aria-pressed:border-dim aria-pressed:bg-chosen`;

const useLook = create(persist(() => ({ isSplit: false, showsFiles: false }), { name: 'diff' }));

export default function ChangesTab({ agentId }: { agentId: string }) {
  const notes = notesOf(useHost(), agentId);
  const { changes, error, turnId, setTurnId, askAgain } = useChanges(agentId);
  const { isSplit, showsFiles } = useLook();
  return (
    <NotesContext value={notes}>
      <PaneTools>
        {changes && (
          <button
            type="button"
            aria-pressed={showsFiles}
            className={TOGGLE}
            onClick={() => useLook.setState({ showsFiles: !showsFiles })}
          >
            {counted(changes.files.length, 'file')}
          </button>
        )}
        <select
          aria-label="Turns"
          className={`${TOOL} field-sizing-content h-6.5 max-w-48 truncate pr-7`}
          value={turnId ?? ''}
          onChange={(event) => setTurnId(event.target.value || undefined)}
        >
          <option value="">All turns</option>
          {changes?.turns.map(({ id, title }) => (
            <option key={id} value={id}>
              {title || 'A turn with no prompt'}
            </option>
          ))}
        </select>
        <button
          type="button"
          aria-pressed={isSplit}
          className={TOGGLE}
          onClick={() => useLook.setState({ isSplit: !isSplit })}
        >
          Split
        </button>
      </PaneTools>
      {changes && error === null ? (
        <DiffList
          agentId={agentId}
          changes={changes}
          isSplit={isSplit}
          showsFiles={showsFiles && changes.files.length > 0}
          canDiscard={turnId === undefined}
        />
      ) : (
        <div className="min-h-0 flex-1 overflow-y-auto p-3">
          <Reading what="the changes" error={error} askAgain={askAgain} />
        </div>
      )}
      <ReviewFooter />
    </NotesContext>
  );
}
