import { useEffect } from 'react';
import type { Agent } from '../../shared/agent.js';
import { counted } from '../../shared/words.js';
import { useView } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { openPane } from '../pane/pane-state.js';
import { Counts } from './counts.js';

export function ChangeCount({ agent: { id, changes } }: { agent: Agent }) {
  const { api } = useHost();
  const isCurrent = useView((view) => view.currentId === id);

  // Coming back from an editor. A failure shows when the pane is opened.
  useEffect(() => {
    if (!isCurrent) return;
    const refresh = () => void api.review.refresh({ id }).catch(() => {});
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, [api, id, isCurrent]);

  if (!changes?.files) return null;
  return (
    <button
      type="button"
      title={`Show the changes to ${counted(changes.files, 'file')}`}
      className="-mx-1 ml-auto flex shrink-0 rounded-sm px-1 hover:bg-chosen"
      onClick={() => openPane(id, 'changes')}
    >
      <span className="sr-only">Changes: </span>
      <Counts {...changes} />
    </button>
  );
}
