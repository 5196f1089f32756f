import type { Agent } from '../../shared/agent.js';
import type { CodexDifference } from '../../shared/setup.js';
import { reportRefusal } from '../app/refusals.js';
import { closeDialog, openDialog } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { useHost } from '../host/use-host.js';
import { openProjectSettings } from '../projects/open-settings.js';
import { Button, ButtonRow } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Verbatim } from '../ui/verbatim.js';

const WELL = 'rounded-md bg-well px-2.5 py-1.5 whitespace-pre-wrap';

function AgentFilesDialog({ id, steps }: { id: string; steps: string[] }) {
  const { api } = useHost();
  return (
    <Dialog
      title="Run set-up on an agent’s files?"
      submitLabel="Run set-up"
      onSubmit={() => api.setup.run({ id }).then(closeDialog)}
      onClose={closeDialog}
    >
      <p className={WELL}>
        <Verbatim text={steps.join('\n')} />
      </p>
      <p>
        This worktree holds an agent’s work. Set-up runs outside the sandbox, and so does any
        install script that the agent added or changed.
      </p>
      <ButtonRow>
        <Button onClick={() => reportRefusal(api.setup.skip({ id }).then(closeDialog))}>
          Go on without set-up
        </Button>
      </ButtonRow>
    </Dialog>
  );
}

function CodexDialog({ id, digest, files }: { id: string } & CodexDifference) {
  const { api } = useHost();
  return (
    <Dialog
      wide
      title="Trust this worktree’s .codex?"
      submitLabel="Trust"
      onSubmit={() => api.setup.confirmCodex({ id, digest }).then(closeDialog)}
      onClose={closeDialog}
    >
      <p>
        These files differ from the main checkout’s. MCP servers and hooks that they name run
        outside the sandbox.
      </p>
      {files.map(({ path, text }) => (
        <div key={path} className="grid gap-1">
          <Verbatim text={path} />
          <p className={WELL}>
            {text === null ? (
              <em>Binary, or too long to show. Open it in your editor.</em>
            ) : (
              <Verbatim text={text.replaceAll('\r\n', '\n').trimEnd()} />
            )}
          </p>
        </div>
      ))}
    </Dialog>
  );
}

/** Shows what the agent waits to have confirmed, or lets it go on if nothing is left. */
export async function reviewConfirmation(
  { api, id: hostId }: Host,
  { id, projectId }: Agent,
): Promise<void> {
  const confirmation = await api.setup.confirmation({ id });
  if (confirmation === null) await api.agents.continue({ id });
  else if (confirmation.kind === 'commands') openProjectSettings(projectId, hostId);
  else if (confirmation.kind === 'codex')
    openDialog(<CodexDialog id={id} {...confirmation} />, hostId);
  else openDialog(<AgentFilesDialog id={id} steps={confirmation.steps} />, hostId);
}
