import { type Agent, isBusy } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { closeDialog, openDialog, showAgent } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { openProjectSettings } from '../projects/open-settings.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Verbatim } from '../ui/verbatim.js';

function NetworkDialog({ agent: { id, projectId } }: { agent: Agent }) {
  const { api } = useHost();

  async function allow() {
    await api.projects.configure({ id: projectId, network: true });
    await api.checks.start({ id });
    closeDialog();
  }

  return (
    <Dialog
      title="Allow the network?"
      submitLabel="Allow and check again"
      onSubmit={allow}
      onClose={closeDialog}
    >
      <p>
        The check’s output suggests that the sandbox refused it the network. Without that, a command
        cannot use local ports or sockets either.
      </p>
      <p className="text-dim">
        This is one switch for the whole project: its agents will reach the internet too, without
        asking. You can turn it off in the project’s settings.
      </p>
    </Dialog>
  );
}

function BaseDialog({
  agent: { projectId, baseBranch },
  command,
}: {
  agent: Agent;
  command: string;
}) {
  const { api } = useHost();

  async function startAgent() {
    const { id } = await api.agents.create({
      projectId,
      baseBranch: baseBranch ?? undefined,
      title: `Fix the check on ${baseBranch ?? 'the base'}`,
      prompt: `The project's check fails on this code. Run it, find the cause and fix it, without weakening the check:\n\n${command}`,
    });
    closeDialog();
    showAgent({ id, projectId });
  }

  return (
    <Dialog
      title="The base fails too"
      submitLabel="Start an agent to fix it"
      onSubmit={startAgent}
      onClose={closeDialog}
    >
      <p>
        <Verbatim text={command} /> also fails in a fresh worktree of the commit that this agent
        started from. Either that code is broken, or the check needs something that set-up does not
        give it.
      </p>
      <div>
        <Button onClick={() => openProjectSettings(projectId)}>Change the commands</Button>
      </div>
    </Dialog>
  );
}

export function AskToFix({ agentId: id }: { agentId: string }) {
  const { api } = useHost();
  return <Button onClick={() => reportRefusal(api.checks.askToFix({ id }))}>Ask to fix</Button>;
}

/** The one thing to do about a failure, by its likely cause. */
export function FailureRemedy({ agent }: { agent: Agent }) {
  const { id, projectId, status, check } = agent;
  if (check?.status !== 'failed' || !check.receipt || isBusy(status)) return null;
  const { refused, command } = check.receipt;
  if (refused === 'network') {
    return (
      <Button onClick={() => openDialog(<NetworkDialog agent={agent} />)}>Allow network…</Button>
    );
  }
  if (refused === 'write') {
    return <Button onClick={() => openProjectSettings(projectId)}>Allow a folder…</Button>;
  }
  if (check.base !== 'failed') return <AskToFix agentId={id} />;
  return (
    <Button onClick={() => openDialog(<BaseDialog agent={agent} command={command} />)}>
      Fix the base…
    </Button>
  );
}
