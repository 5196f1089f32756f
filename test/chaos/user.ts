import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ORPCError } from '@orpc/client';
import { type Agent, holdsOutbox, isBusy } from '../../src/shared/agent.js';
import { canLand } from '../../src/shared/landing.js';
import { writeFiles } from '../support/repository.js';
import type { Dice } from './dice.js';
import type { Follower } from './follower.js';
import { contentOf, TASKS } from './model.js';
import type { Rig } from './rig.js';

const WALL_SIZE = 12;
const LANDING_MS = 10_000;

export const isRefusal = (error: unknown) => error instanceof ORPCError;

async function sendPrompt(
  { ledger }: Rig,
  owner: string,
  dice: Dice,
  send: (text: string) => Promise<unknown>,
) {
  const text = `${ledger.name('p', owner)} ${dice.weighted(TASKS)}`;
  const entry = { owner, isRewound: false };
  ledger.prompts.set(text, { ...entry, verdict: 'unsure' });
  try {
    await send(text);
    ledger.prompts.set(text, { ...entry, verdict: 'accepted' });
  } catch (error) {
    if (isRefusal(error)) ledger.prompts.set(text, { ...entry, verdict: 'refused' });
    throw error;
  }
}

function create(rig: Rig, dice: Dice) {
  const title = rig.ledger.name('a');
  return sendPrompt(rig, title, dice, (prompt) =>
    rig.client.api.agents.create({ projectId: rig.projectId, title, prompt }),
  );
}

function writeFile({ ledger }: Rig, folder: string, owner: string) {
  const path = `work/${ledger.name('u', owner)}.txt`;
  writeFiles(folder, { [path]: contentOf(path) });
  ledger.noteFile(path);
}

async function reachStep(client: Follower, id: string, step: string) {
  for (const end = Date.now() + LANDING_MS; Date.now() < end; await sleep(2)) {
    const { landing } = client.fleet.agents[id]!;
    if (landing?.status !== 'landing' || landing.step === step) return;
  }
}

interface Deed {
  weight: number;
  /** The fault waits for it, since what is worth striking only begins then. */
  isCue?: boolean;
  replacesFiles?: boolean;
  suits(agent: Agent, rig: Rig): boolean;
  do(rig: Rig, agent: Agent, dice: Dice): Promise<unknown>;
}

const isOpen = (agent: Agent) => !agent.closed;
const isAtWork = (agent: Agent) => isBusy(agent.status);
const isAtRest = (agent: Agent) => isOpen(agent) && !isAtWork(agent);
const hasLostFolder = (agent: Agent) => agent.problem?.cause === 'workspace-missing';

const DEEDS: Record<string, Deed> = {
  send: {
    weight: 7,
    suits: (agent) => isOpen(agent) && agent.outbox.length < 3,
    do: (rig, { id, title }, dice) =>
      sendPrompt(rig, title, dice, (text) => rig.client.api.agents.send({ id, text })),
  },
  'send mid-turn': {
    weight: 5,
    suits: isAtWork,
    do: (rig, { id, title }, dice) =>
      sendPrompt(rig, title, dice, (text) =>
        rig.client.api.agents.send({ id, text, steer: dice.oneIn(2) }),
      ),
  },
  answer: {
    weight: 6,
    suits: ({ asks }) => asks.length > 0,
    do({ client }, { id, asks: [ask] }, dice) {
      const choiceId = dice.oneIn(4) ? 'deny' : 'allow';
      return client.api.agents.answer({ id, askId: ask!.id, answer: { choiceId } });
    },
  },
  stop: { weight: 2, suits: isAtWork, do: ({ client }, { id }) => client.api.agents.stop({ id }) },
  continue: {
    weight: 4,
    suits: (agent) => isAtRest(agent) && holdsOutbox(agent.status as never),
    do: ({ client }, { id }) => client.api.agents.continue({ id }),
  },
  'restore the workspace': {
    weight: 4,
    suits: (agent) => isAtRest(agent) && hasLostFolder(agent),
    do: ({ client }, { id }) => client.api.agents.recover({ id, remedy: 'restore-workspace' }),
  },
  'edit by hand': {
    weight: 2,
    suits: (agent, { ledger }) =>
      isOpen(agent) && existsSync(agent.cwd) && !ledger.unsettled.has(agent.title),
    do: async (rig, { cwd, title }, dice) =>
      dice.oneIn(5) ? writeFile(rig, rig.world.repository, '') : writeFile(rig, cwd, title),
  },
  rewind: {
    replacesFiles: true,
    weight: 2,
    suits: (agent) => isAtRest(agent) && agent.threadId !== null,
    async do({ client, ledger }, { id, title }, dice) {
      const turn = dice.pick((await client.timeline(id)).state.turns.slice(-3))?.id ?? 1;
      ledger.noteRewind(title);
      await client.api.review.rewind({ id, turn });
    },
  },
  'undo a rewind': {
    replacesFiles: true,
    weight: 1,
    suits: (agent) => isAtRest(agent) && agent.rewound !== null,
    do({ client, ledger }, { id, title }) {
      ledger.noteRewind(title);
      return client.api.review.undoRewind({ id });
    },
  },
  land: {
    weight: 3,
    suits: (agent) => isOpen(agent) && canLand(agent),
    async do({ client, ledger }, { id, title }, dice) {
      const { tree } = await client.api.landings.preview({ id });
      const message = ledger.name('l');
      ledger.landings.set(message, { owner: title, tree });
      await client.api.landings.land({ id, tree, message });
      await reachStep(client, id, dice.pick(['merging', 'committing', 'checking', 'advancing'])!);
    },
    isCue: true,
  },
  'undo a landing': {
    weight: 1,
    suits: ({ landing, closed }) => !closed && landing?.status === 'landed' && landing.canUndo,
    do: ({ client }, { id }) => client.api.landings.undo({ id }),
  },
  check: {
    weight: 1,
    suits: isAtRest,
    do: ({ client }, { id }) => client.api.checks.start({ id }),
  },
  remove: {
    replacesFiles: true,
    weight: 1,
    suits: isOpen,
    do: ({ client }, { id }) => client.api.removal.remove({ id }),
  },
  restore: {
    weight: 1,
    suits: ({ removed }) => removed,
    do: ({ client }, { id }) => client.api.removal.restore({ id }),
  },
};

const WEIGHTS = Object.fromEntries(Object.entries(DEEDS).map(([name, d]) => [name, d.weight]));

/** Begins up to `count` things that a user might do now, each to another agent. */
export function act(rig: Rig, dice: Dice, count: number) {
  const free = new Set(rig.client.agents);
  const begun: { name: string; title?: string; isCue?: boolean; done: Promise<unknown> }[] = [];
  const room = WALL_SIZE - rig.client.wall.length;
  for (let at = 0; at < Math.min(room, count); at++) {
    begun.push({ name: 'create', done: create(rig, dice) });
  }
  for (let attempt = 0; attempt < 20 && begun.length < count; attempt++) {
    const name = dice.weighted(WEIGHTS);
    const deed = DEEDS[name]!;
    const agent = dice.pick([...free].filter((each) => deed.suits(each, rig)));
    if (!agent || (name === 'remove' && room > 0)) continue;
    free.delete(agent);
    const done = deed.do(rig, agent, dice).catch((error) => {
      if (deed.replacesFiles && !isRefusal(error)) rig.ledger.unsettled.add(agent.title);
      throw error;
    });
    begun.push({ name, title: agent.title, isCue: deed.isCue, done });
  }
  return begun;
}
