// Apart from the words about them, which every command loads and which need no zod.
import { z } from 'zod';

export const receiptSchema = z.object({
  command: z.string(),
  /** The git tree that it ran on. Null outside a repository. */
  tree: z.string().nullable(),
  /** Null when it ran out of time. */
  exitCode: z.number().nullable(),
  /** The end of what it printed. */
  output: z.string(),
  endedAt: z.number(),
  durationMs: z.number(),
  /** The first files that changed while it ran. With any, it does not vouch for `tree`. */
  changedFiles: z.array(z.string()),
  /** What the sandbox seems to have refused, judged by the output of a failure. */
  refused: z.enum(['network', 'write']).nullable(),
});

export const setAsideSchema = z.object({
  /** `refused`: something of the user's is in the way, or the landing could not be carried out. */
  cause: z.enum(['conflict', 'markers', 'setup', 'commit', 'check', 'refused']),
  reason: z.string(),
  files: z.array(z.string()),
});

export const landedSchema = z.object({
  branch: z.string(),
  /** Null where the branch had all the work already. */
  commit: z.string().nullable(),
  /** `skipped` is "Land anyway", and `none` a project that has no check. */
  check: z.enum(['passed', 'skipped', 'none']),
});

export const forgeStateSchema = z.object({
  /** `pushed`: the branch is on the remote, and `gh` opened no pull request for it. */
  status: z.enum(['pushed', 'draft', 'open', 'merged', 'closed']),
  number: z.int().nullable(),
  /** The pull request or, until there is one, the page that opens it. */
  url: z.string().nullable(),
  /** Null while no check has reported on what was last pushed. */
  ci: z.enum(['pending', 'passed', 'failed']).nullable(),
  failedChecks: z.array(z.string()),
});
