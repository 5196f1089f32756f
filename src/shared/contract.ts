import { type ContractRouterClient, oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Fleet, FleetEvent, Folder, Project } from './fleet.js';
import { MAX_DRAFT_LENGTH, MAX_TITLE_LENGTH, promptFault } from './limits.js';
import { settingsSchema } from './settings.js';
import type { Timeline, TimelineEvent } from './timeline.js';
import type { Update } from './update.js';

const id = z.string().max(100);
const agent = z.object({ id });
const path = z.string().min(1, 'Enter the path of a folder.').max(4096);
const prompt = z.string().superRefine((text, context) => {
  const fault = promptFault(text);
  if (fault) context.addIssue(fault);
});
const title = z
  .string()
  .trim()
  .min(1, 'A title cannot be empty.')
  .max(MAX_TITLE_LENGTH, `A title has at most ${MAX_TITLE_LENGTH} characters.`);

const newAgent = z.object({
  projectId: id,
  prompt,
  title: title.optional(),
  /** Left out, these two follow the user's Codex configuration. */
  model: z.string().max(200).optional(),
  effort: z.string().max(50).optional(),
  access: z.enum(['workspace-write', 'read-only']).default('workspace-write'),
  /** False runs the agent in the project's own folder. */
  worktree: z.boolean().default(true),
});
export type NewAgent = z.output<typeof newAgent>;

const answer = z.union([
  z.object({ choiceId: id }),
  z.object({ replies: z.record(z.string(), prompt) }),
]);

/** All that a client can ask of a host. A refusal's message names the cause and the remedy. */
export const contract = {
  fleet: {
    watch: oc.output(type<AsyncIteratorObject<Update<Fleet, FleetEvent>>>()),
    saveDraft: oc.input(z.object({ key: id, text: z.string().max(MAX_DRAFT_LENGTH) })),
    dismissNotice: oc.input(z.object({ id })),
    changeSettings: oc.input(settingsSchema.partial()),
  },
  timeline: {
    watch: oc.input(agent).output(type<AsyncIteratorObject<Update<Timeline, TimelineEvent>>>()),
    older: oc.input(agent.extend({ cursor: z.string().max(4096) })).output(type<Timeline>()),
  },
  projects: {
    /** Runs nothing from the folder. `projectId` is set when it is trusted already. */
    inspect: oc.input(z.object({ path })).output(type<Folder & { projectId: string | null }>()),
    trust: oc.input(z.object({ path })).output(type<Project>()),
  },
  agents: {
    /** Returns once the prompt is safe on disk. */
    create: oc.input(newAgent).output(type<{ id: string }>()),
    /** Returns once the prompt is safe on disk. During a turn it queues. */
    send: oc.input(agent.extend({ text: prompt })),
    unqueue: oc.input(agent.extend({ promptId: id })),
    answer: oc.input(agent.extend({ askId: id, answer })),
    /** Returns once the agent's processes are gone. */
    stop: oc.input(agent),
    /** Picks up after a stop, an interruption or a failure. */
    continue: oc.input(agent),
    /** Applies a remedy for the agent's problem, then continues. */
    recover: oc.input(
      agent.extend({ remedy: z.enum(['fork', 'new-thread', 'restore-workspace']) }),
    ),
    rename: oc.input(agent.extend({ title })),
    /** A null `beforeId` moves the tile to the end. */
    move: oc.input(agent.extend({ beforeId: id.nullable() })),
    /** Stops the agent and takes its tile off the wall. Deletes nothing. */
    close: oc.input(agent),
    reopen: oc.input(agent),
  },
  account: {
    /** Where to go appears as `account.signIn` in the fleet. */
    signIn: oc.input(z.object({ method: z.enum(['browser', 'device-code']) })),
    cancelSignIn: oc,
    /** Looks again, as after `codex login` in a terminal. */
    refresh: oc,
    setUpSandbox: oc,
  },
  demo: {
    /** Closes the demo's tiles and starts its agents afresh. */
    replay: oc,
  },
  web: {
    /** Serves the app on loopback. `launchUrl` leads to `url` once, and is safe in a command line. */
    serve: oc
      .input(z.object({ port: z.int().min(0).max(65_535).default(0) }))
      .output(type<{ url: string; launchUrl: string }>()),
  },
};

export type Api = ContractRouterClient<typeof contract>;
