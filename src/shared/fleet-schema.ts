// Only what follows a remote host loads this. The types stay the source, and the compiler holds
// each schema to its type.
import { z } from 'zod';
import { type Agent, PROBLEM_CAUSES } from './agent.js';
import type { Ask } from './ask.js';
import type { Fleet, FleetEvent, Overview } from './fleet.js';
import { LANDING_STEPS, type LandingStep } from './landing.js';
import {
  forgeStateSchema,
  landedSchema,
  receiptSchema,
  setAsideSchema,
} from './outcome-schemas.js';
import { projectSchema } from './project.js';
import { UNREADABLE } from './remote.js';
import { settingsSchema } from './settings.js';
import type { Update } from './update.js';

/** Takes a schema that gives only a `T` and refuses none. */
const schemaOf =
  <T>() =>
  <Schema extends z.ZodType<T>>(
    schema: Schema & ([T] extends [z.input<Schema>] ? unknown : never),
  ) =>
    schema as Schema;

const [text, count, flag] = [z.string(), z.number(), z.boolean()];
const texts = z.array(text);
const textOrNull = text.nullable();

/** Any later one makes an invalid `Date`. */
const time = z.number().min(0).max(8.64e15);

const asked = { id: text, askedAt: time };

const ask = schemaOf<Ask>()(
  z.discriminatedUnion('kind', [
    z.object({
      ...asked,
      kind: z.literal('approval'),
      title: text,
      reason: textOrNull,
      command: textOrNull,
      cwd: textOrNull,
      files: z.array(
        z.object({
          path: text,
          change: z.enum(['add', 'delete', 'update']),
          movedTo: textOrNull,
          diff: text,
          added: count,
          removed: count,
        }),
      ),
      access: texts,
      link: textOrNull,
      choices: z.array(z.object({ id: text, label: text, grants: textOrNull })),
    }),
    z.object({
      ...asked,
      kind: z.literal('questions'),
      questions: z.array(
        z.object({
          id: text,
          text,
          secret: flag,
          options: z.array(z.object({ label: text, description: text })),
        }),
      ),
    }),
    z.object({
      ...asked,
      kind: z.literal('form'),
      title: text,
      fields: z.array(
        z.object({
          id: text,
          type: z.enum(['text', 'number', 'boolean', 'choice', 'choices']),
          label: text,
          hint: textOrNull,
          required: flag,
          options: z.array(z.object({ value: text, label: text })),
          initial: text,
        }),
      ),
    }),
  ]),
);

const landing = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('landing'),
    step: z.enum(Object.keys(LANDING_STEPS) as LandingStep[]),
    branch: text,
  }),
  setAsideSchema.extend({ status: z.literal('set-aside'), hasOutput: flag }),
  landedSchema.extend({ status: z.literal('landed'), canUndo: flag }),
]);

const forecast = z.object({
  tree: text,
  base: text,
  isStale: flag,
  failure: textOrNull,
  conflicts: z.array(
    z.object({
      agentId: textOrNull,
      name: text,
      files: texts,
      fileCount: count,
      onlyLockfiles: flag,
    }),
  ),
});

const check = z.object({
  status: z.enum(['unchecked', 'waiting', 'running', 'passed', 'failed', 'stale', 'blocked']),
  receipt: receiptSchema.omit({ output: true }).nullable(),
  reason: textOrNull,
  base: z.enum(['running', 'passed', 'failed']).nullable(),
  fixRounds: count,
  isBusy: flag,
});

const pullRequest = forgeStateSchema.extend({
  branch: text,
  hasUnpushed: flag,
  isPushing: flag,
  pushesTurns: flag,
  problem: textOrNull,
});

const agent = schemaOf<Agent>()(
  z.object({
    id: text,
    title: text,
    projectId: text,
    attemptGroup: textOrNull,
    position: count,
    closed: flag,
    removed: flag,
    model: text,
    effort: text,
    access: z.enum(['workspace-write', 'read-only']),
    planning: flag,
    threadId: textOrNull,
    cwd: text,
    branch: textOrNull,
    baseBranch: textOrNull,
    status: z.enum([
      'idle',
      'queued',
      'starting',
      'working',
      'needs-you',
      'stopping',
      'done',
      'stopped',
      'interrupted',
      'failed',
    ]),
    unread: flag,
    since: time,
    activity: text,
    problem: z.object({ cause: z.enum(PROBLEM_CAUSES), message: text }).nullable(),
    notice: textOrNull,
    silentSince: time.nullable(),
    asks: z.array(ask),
    outbox: z.array(z.object({ id: text, text, images: texts.optional(), attempted: flag })),
    contextPercent: count.nullable(),
    tokens: count,
    workedMs: count,
    setup: z
      .object({
        isRunning: flag,
        command: textOrNull,
        output: text,
        notes: texts,
        fault: textOrNull,
      })
      .nullable(),
    run: z.object({ command: text, url: text, ending: textOrNull }).nullable(),
    changes: z.object({ files: count, added: count, removed: count, version: text }).nullable(),
    rewound: z.object({ restored: count, kept: texts, title: text }).nullable(),
    pullRequest: pullRequest.nullable(),
    landing: landing.nullable(),
    forecast: forecast.nullable(),
    check: check.nullable(),
  }),
);

const usageWindow = z
  .object({ minutes: count.nullable(), usedPercent: count, resetsAt: time.nullable() })
  .optional();

const overview = schemaOf<Overview>()(
  z.object({
    demo: flag,
    projects: z.array(projectSchema),
    account: z.object({
      status: z.enum([
        'checking',
        'ready',
        'signed-out',
        'expired',
        'other-billing',
        'unavailable',
      ]),
      message: textOrNull,
      label: textOrNull,
      signIn: z.object({ url: text, code: textOrNull }).nullable(),
      sandbox: z.enum(['ready', 'needs-setup', 'setting-up']),
      usage: z.object({ short: usageWindow, long: usageWindow }),
      pausedUntil: time.nullable(),
    }),
    models: z.array(
      z.object({ id: text, name: text, isDefault: flag, efforts: texts, defaultEffort: text }),
    ),
    settings: settingsSchema,
    notices: z.array(z.object({ id: text, message: text })),
    olderRemoved: z.number(),
    remotes: z.array(
      z.object({
        id: z.templateLiteral(['remote-', text]),
        name: text,
        command: text,
        fault: textOrNull,
      }),
    ),
  }),
);

const fleet = overview
  .extend({ agents: z.record(text, agent), drafts: z.record(text, text) })
  .refine(({ agents }) => Object.entries(agents).every(([key, { id }]) => key === id));

const event = schemaOf<FleetEvent>()(
  z.discriminatedUnion('type', [
    z.object({ type: z.literal('overview'), changes: overview.partial() }),
    z.object({ type: z.literal('agent-added'), agent }),
    z.object({
      type: z.literal('agent-changed'),
      id: text,
      changes: agent.omit({ id: true }).partial(),
    }),
    z.object({ type: z.literal('agent-archived'), id: text }),
    z.object({ type: z.literal('draft'), key: text, text }),
  ]),
);

const update = z.union([z.object({ events: z.array(event) }), z.object({ snapshot: fleet })]);

/** A remote host's updates. They end at the first one that this Weft would not have sent. */
export async function* validated(
  updates: AsyncIterable<unknown>,
): AsyncGenerator<Update<Fleet, FleetEvent>> {
  for await (const sent of updates) {
    const { data, error: cause } = update.safeParse(sent);
    if (!data) throw new Error(UNREADABLE, { cause });
    yield data;
  }
}
