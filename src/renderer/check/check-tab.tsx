import { type Agent, isBusy } from '../../shared/agent.js';
import {
  type CheckState,
  explainCheck,
  holds,
  isUnderWay,
  summarizeCheck,
} from '../../shared/check.js';
import { counted } from '../../shared/words.js';
import { reportRefusal } from '../app/refusals.js';
import { AnsiText } from '../conversation/ansi-text.js';
import { useFleet, useHost } from '../host/use-host.js';
import { useLatest } from '../host/use-latest.js';
import { PaneTools } from '../pane/pane-tools.js';
import { openProjectSettings } from '../projects/open-settings.js';
import { stopwatch } from '../text/time.js';
import { Button, ButtonRow } from '../ui/button.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';
import { CheckIcon } from './check-icon.js';
import { AskToFix } from './remedies.js';
import { useCheckCommand } from './use-check-command.js';
import { useFileWatch } from './use-file-watch.js';

function factsOf({ receipt, fixRounds }: CheckState) {
  if (!receipt) return [];
  const { exitCode, durationMs, endedAt, tree } = receipt;
  return [
    exitCode === null ? 'Ended at the time limit' : `Exit code ${exitCode}`,
    `took ${stopwatch(durationMs)}`,
    new Date(endedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    ...(tree ? [`tree ${tree.slice(0, 10)}`] : []),
    ...(fixRounds > 0 ? [`after ${counted(fixRounds, 'automatic fix round')}`] : []),
  ];
}

function Output({ agentId: id, check }: { agentId: string; check: CheckState | null }) {
  const output = useLatest<string>((api, signal) => api.checks.watchOutput({ id }, { signal }));
  const isSilent = output?.trim() === '' && check?.receipt && !isUnderWay(check.status);
  return (
    <Scroller label="Check output" className="flex min-h-0 flex-1 flex-col-reverse px-3 py-2">
      <pre className="shrink-0 grow wrap-anywhere whitespace-pre-wrap text-dim">
        {isSilent ? 'No output.' : <AnsiText text={output?.trimEnd() ?? ''} />}
      </pre>
    </Scroller>
  );
}

function Tools({ agent: { id, check, status } }: { agent: Agent }) {
  const { api } = useHost();
  const again = holds(check);
  if (check?.isBusy) {
    return (
      <Button onClick={() => reportRefusal(api.checks.cancel({ id }))}>Cancel the check</Button>
    );
  }
  return (
    <Button
      disabled={isBusy(status)}
      onClick={() => reportRefusal(api.checks.start({ id, again }))}
    >
      {check?.receipt ? 'Check again' : 'Check now'}
    </Button>
  );
}

function Body({ agent }: { agent: Agent }) {
  const { id, projectId, check, status } = agent;
  const command = useCheckCommand(agent);
  useFileWatch(agent);
  if (!command) {
    return (
      <div className="m-auto grid justify-items-center gap-3 p-4 text-center">
        <p className="text-dim">This project has no confirmed check command.</p>
        <Button onClick={() => openProjectSettings(projectId)}>Open the project’s settings</Button>
      </div>
    );
  }
  // The pane's footer then offers that cause's remedy instead.
  const hasOtherCause = check?.base === 'failed' || Boolean(check?.receipt?.refused);
  return (
    <>
      <PaneTools>
        <Tools agent={agent} />
      </PaneTools>
      <div className="grid shrink-0 grid-cols-[auto_1fr] items-center gap-x-2 gap-y-1 border-b bg-raised px-3 py-2.5">
        <CheckIcon check={check} />
        <output className="line-clamp-3 wrap-anywhere">
          <Verbatim text={command} /> <span className="text-dim">{summarizeCheck(check)}</span>
        </output>
        {check && !isUnderWay(check.status) && (
          <div className="col-start-2 grid gap-1 text-dim *:empty:hidden">
            <p className="text-xs tabular-nums">{factsOf(check).join(' · ')}</p>
            <p className="wrap-anywhere">{explainCheck(check)}</p>
            <ButtonRow>
              {check.status === 'failed' && hasOtherCause && !isBusy(status) && (
                <AskToFix agentId={id} />
              )}
            </ButtonRow>
          </div>
        )}
      </div>
      <Output agentId={id} check={check} />
    </>
  );
}

export default function CheckTab({ agentId }: { agentId: string }) {
  const agent = useFleet(({ agents }) => agents[agentId]);
  return agent && <Body agent={agent} />;
}
