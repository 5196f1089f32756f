import { useHost } from '../host/use-host.js';
import { awaitsUser, openProjectSettings } from '../projects/open-settings.js';
import { Button } from '../ui/button.js';
import { useAnswer } from '../ui/use-answer.js';

const PROPOSED = 'Worktrees here get no dependencies or ignored files yet. Weft has a proposal.';
const UNCONFIRMED = 'The agent will wait until you have confirmed the commands in weft.json.';

/** Says, before an agent starts, that its worktree would not be set up. */
export function CommandsNotice({ projectId }: { projectId: string }) {
  const { api } = useHost();
  const { answer: view } = useAnswer(projectId, () => api.projects.commands({ id: projectId }));
  if (!view || !awaitsUser(view)) return null;
  return (
    <div className="col-span-2 flex items-center gap-3 rounded-lg bg-raised p-2.5">
      <p className="flex-1 text-xs text-dim">
        {view.fault ?? (view.source === 'proposal' ? PROPOSED : UNCONFIRMED)}
      </p>
      <Button onClick={() => openProjectSettings(projectId)}>Review commands</Button>
    </div>
  );
}
