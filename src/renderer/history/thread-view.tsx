import type { ThreadSummary } from '../../shared/history.js';
import { openDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Button, ButtonRow } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { Menu, MenuItem } from '../ui/menu.js';
import { RenameDialog } from '../ui/rename-dialog.js';
import { useAction } from '../ui/use-action.js';
import { offerFork } from './fork.js';
import { copyCliCommand } from './hand-over.js';
import { openThread } from './open-thread.js';
import { Transcript } from './transcript.js';

interface ThreadViewProps {
  thread: ThreadSummary;
  /** Null once the thread has moved to the other list. */
  onChange: (thread: ThreadSummary | null) => void;
}

/** One thread, to read and to act on. */
export function ThreadView({ thread, onChange }: ThreadViewProps) {
  const host = useHost();
  const { run, error } = useAction();
  const { id: threadId, title, origin, cwd, archived, agentId } = thread;
  const source = { threadId };
  const fork = (turnId?: string) => run(() => offerFork(host, { source, turnId }));
  const move = (how: 'archive' | 'unarchive') =>
    run(() => host.api.history[how](source).then(() => onChange(null)));

  async function rename(typed: string) {
    await host.api.history.rename({ threadId, title: typed });
    onChange({ ...thread, title: typed.trim() });
  }

  return (
    <section aria-label="Thread" className="flex min-h-0 flex-1 flex-col">
      <div className="grid gap-1 border-b px-3 py-2.5">
        <div className="flex items-center gap-2">
          <h2 title={title} className="flex-1 truncate font-semibold">
            {title}
          </h2>
          {archived ? (
            <Button onClick={() => move('unarchive')}>Unarchive</Button>
          ) : (
            <ButtonRow>
              <Button onClick={() => fork()}>Fork…</Button>
              <Button tone="primary" onClick={() => run(() => openThread(host, threadId))}>
                {agentId ? 'Go to agent' : 'Open'}
              </Button>
              <Menu label="More for this thread">
                <MenuItem
                  onClick={() =>
                    openDialog(<RenameDialog noun="thread" title={title} rename={rename} />)
                  }
                >
                  Rename…
                </MenuItem>
                <MenuItem onClick={() => run(() => copyCliCommand(host, source))}>
                  Copy the Codex CLI command
                </MenuItem>
                <MenuItem onClick={() => move('archive')}>
                  {agentId ? 'Archive, and close its agent' : 'Archive'}
                </MenuItem>
              </Menu>
            </ButtonRow>
          )}
        </div>
        <p title={cwd} className="truncate text-xs text-dim">
          {origin} ·{' '}
          {new Date(thread.updatedAt).toLocaleString([], {
            dateStyle: 'medium',
            timeStyle: 'short',
          })}{' '}
          · {cwd}
        </p>
        <ErrorText>{error}</ErrorText>
      </div>
      <Transcript threadId={threadId} onFork={archived ? undefined : fork} />
    </section>
  );
}
