import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { messageOf } from '../../shared/errors.js';
import type { Fleet } from '../../shared/fleet.js';
import { canLand, type LandingPreview } from '../../shared/landing.js';
import { counted } from '../../shared/words.js';
import type { FleetAction } from '../app/action.js';
import { closeDialog, openDialog, useView } from '../app/view.js';
import { fleetOf, useFleet, useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/field.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { agentsOnWall } from '../wall/order.js';
import { MessageField, Unsandboxed } from './commit-fields.js';
import { mainActionOf } from './main-action.js';

const finishedIn = (fleet: Fleet, projectId = useView.getState().projectId) =>
  agentsOnWall(fleet, projectId).filter(
    (agent) => agent.status === 'done' && canLand(agent) && mainActionOf(fleet, agent) === 'land',
  );

/** Why an agent is not ticked to begin with. */
function doubtAbout(agent: Agent, preview: LandingPreview, agents: Agent[]) {
  const attempts = agents.filter(({ attemptGroup }) => attemptGroup === agent.attemptGroup);
  if (agent.attemptGroup !== null && attempts.length > 1) return 'one of several attempts';
  if (preview.scripts.length > 0) return 'changes scripts';
  return agent.check?.status === 'failed' ? 'its check failed' : null;
}

function LandAllDialog({ agents }: { agents: Agent[] }) {
  const { api } = useHost();
  const [choices, setChoices] = useState<Record<string, { isChosen?: boolean; message?: string }>>(
    {},
  );
  const [queued, setQueued] = useState<string[]>([]);
  const { answer, askAgain } = useAnswer('finished', (signal) =>
    Promise.all(
      agents.map((agent) =>
        api.landings.preview({ id: agent.id }, { signal }).then(
          (preview) => ({ agent, preview, fault: null }),
          (error: unknown) => ({ agent, preview: null, fault: messageOf(error) }),
        ),
      ),
    ),
  );
  const rows = (answer ?? []).flatMap(({ agent, preview }) => {
    if (!preview || queued.includes(agent.id)) return [];
    const doubt = doubtAbout(agent, preview, agents);
    const { isChosen = doubt === null, message = preview.message } = choices[agent.id] ?? {};
    return { agent, preview, doubt, isChosen, message };
  });
  const chosen = rows.filter(({ isChosen }) => isChosen);
  const choose = (id: string, change: (typeof choices)[string]) =>
    setChoices((all) => ({ ...all, [id]: { ...all[id], ...change } }));

  async function landAll() {
    const failures: string[] = [];
    for (const { agent, preview, message } of chosen) {
      await api.landings.land({ id: agent.id, tree: preview.tree, message }).then(
        () => setQueued((ids) => [...ids, agent.id]),
        (error: unknown) => failures.push(`${agent.title}: ${messageOf(error)}`),
      );
    }
    if (failures.length === 0) return closeDialog();
    askAgain();
    throw new Error(failures.join('\n'));
  }

  return (
    <Dialog
      title="Land finished agents"
      submitLabel={chosen.length > 0 ? `Land ${counted(chosen.length, 'agent')}` : 'Land'}
      canSubmit={chosen.length > 0}
      onSubmit={landAll}
      onClose={closeDialog}
    >
      <output className="text-dim">
        {answer
          ? 'They land one at a time, in this order. One that conflicts or fails the check is set aside, and the rest go on.'
          : 'Reading the changes…'}
      </output>
      {rows.map(({ agent: { id, title }, preview, doubt, isChosen, message }) => (
        <div key={id} className="grid gap-1.5 border-t pt-3">
          <CheckField
            label={title}
            hint={[`${counted(preview.files, 'file')} onto ${preview.branch}`, doubt ?? []]
              .flat()
              .join(' · ')}
            value={isChosen}
            onChange={(value) => choose(id, { isChosen: value })}
          />
          <Unsandboxed preview={preview} />
          <details>
            <summary className="w-fit rounded-sm py-1 text-xs text-dim">Edit the message</summary>
            <MessageField
              label={`Commit message of “${title}”`}
              message={message}
              onChange={(value) => choose(id, { message: value })}
            />
          </details>
        </div>
      ))}
      {answer?.map(
        ({ agent: { id, title }, fault }) =>
          fault !== null && (
            <Reading
              key={id}
              what={`the changes of “${title}”`}
              error={fault}
              askAgain={askAgain}
            />
          ),
      )}
    </Dialog>
  );
}

export const LAND_ALL: FleetAction = {
  label: 'Land every finished agent…',
  isOffered: (fleet) => finishedIn(fleet).length > 0,
  run: (host) => openDialog(<LandAllDialog agents={finishedIn(fleetOf(host))} />),
};

/** A single agent has its own button. */
export function LandAllButton() {
  const host = useHost();
  const projectId = useView((view) => view.projectId);
  const count = useFleet((fleet) => finishedIn(fleet, projectId).length);
  if (count < 2) return null;
  return <Button onClick={() => void LAND_ALL.run(host)}>Land {count} finished</Button>;
}
