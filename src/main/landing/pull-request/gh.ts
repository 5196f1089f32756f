import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { ForgeState } from '../../../shared/pull-request.js';
import type { Forge } from './forge.js';

const TIMEOUT_MS = 30_000;
const SIGNED_OUT = 4;
const MAX_TITLE_LENGTH = 256;
const MAX_NAMED_CHECKS = 10;

/** A check run has a name and a conclusion, and a commit status a context and a state. */
const checkSchema = z.object({
  name: z.string().optional(),
  conclusion: z.string().nullish(),
  context: z.string().optional(),
  state: z.string().optional(),
});

const pullRequestSchema = z.object({
  number: z.int(),
  url: z.string(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  isDraft: z.boolean(),
  isCrossRepository: z.boolean(),
  headRefOid: z.string().regex(/^[\da-f]+$/),
  statusCheckRollup: z.array(checkSchema).nullable(),
});
const FIELDS = `--json=${Object.keys(pullRequestSchema.shape).join()}`;

const STATUSES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;
const PENDING = new Set(['', 'PENDING', 'EXPECTED']);
const NOT_RUN = new Set(['SKIPPED', 'NEUTRAL']);

export interface Report extends ForgeState {
  /** The commit that the rest is about. */
  head: string;
}

/** `gh` is not installed, or not signed in. */
export class NoGhError extends Error {}

function ciOf(rollup: z.infer<typeof checkSchema>[]): Pick<ForgeState, 'ci' | 'failedChecks'> {
  const checks = rollup
    .map((each) => ({ name: each.name ?? each.context, result: each.state ?? each.conclusion }))
    .filter(({ result }) => !NOT_RUN.has(result ?? ''));
  const unpassed = checks.filter(({ result }) => result !== 'SUCCESS');
  const failed = unpassed.filter(({ result }) => !PENDING.has(result ?? ''));
  const failedChecks = failed.slice(0, MAX_NAMED_CHECKS).map(({ name }) => name ?? '');
  if (failed.length > 0) return { ci: 'failed', failedChecks };
  if (unpassed.length > 0) return { ci: 'pending', failedChecks };
  return { ci: checks.length > 0 ? 'passed' : null, failedChecks };
}

function reportOf(found: z.infer<typeof pullRequestSchema>): Report {
  const { number, url, state, isDraft, headRefOid: head, statusCheckRollup } = found;
  const status = state === 'OPEN' && isDraft ? 'draft' : STATUSES[state];
  return { status, number, url, head, ...ciOf(statusCheckRollup ?? []) };
}

interface Proposal {
  base: string;
  head: string;
  message: string;
}

/** GitHub's command line, for the repository at `root`. */
export class Gh {
  readonly #env: Promise<NodeJS.ProcessEnv>;
  readonly #root: string;
  readonly #quitting: AbortSignal | undefined;

  constructor(env: Promise<NodeJS.ProcessEnv>, root: string, quitting?: AbortSignal) {
    this.#env = env;
    this.#root = root;
    this.#quitting = quitting;
  }

  /** Takes up the branch's open pull request if it has one. With no forge, `gh` finds it. */
  async open(forge: Forge | undefined, { base, head, message }: Proposal): Promise<Report> {
    const repository = forge ? [`--repo=${new URL(forge.origin).host}/${forge.path}`] : [];
    const place = [...repository, `--base=${base}`, `--head=${head}`];
    const listed = await this.#run(['pr', 'list', ...place, '--state=open', FIELDS]);
    const existing = z
      .array(pullRequestSchema)
      .parse(JSON.parse(listed))
      .find(({ isCrossRepository }) => !isCrossRepository);
    if (existing) return reportOf(existing);

    const [subject = '', ...body] = message.split(/\r?\n/);
    const title = `--title=${subject.slice(0, MAX_TITLE_LENGTH)}`;
    const create = ['pr', 'create', ...place, title, '--body-file=-'];
    const printed = await this.#run(create, body.join('\n').trim());
    const [url, number] = /^https?:\/\/\S+\/pull\/(\d+)$/m.exec(printed) ?? [];
    if (!url) throw new Error('gh printed no address of a pull request.');
    return { status: 'open', number: Number(number), url, head: '', ci: null, failedChecks: [] };
  }

  async view(url: string): Promise<Report> {
    const printed = await this.#run(['pr', 'view', FIELDS, '--', url]);
    return reportOf(pullRequestSchema.parse(JSON.parse(printed)));
  }

  async #run(args: string[], stdin = ''): Promise<string> {
    const { GH_FORCE_TTY: _tty, CLICOLOR_FORCE: _colour, ...own } = await this.#env;
    const env = { ...own, GIT_DIR: join(this.#root, '.git'), GH_PROMPT_DISABLED: '1' };
    // Windows looks for a program in the working directory first, so that is never the project.
    const options = {
      cwd: dirname(process.execPath),
      env,
      timeout: TIMEOUT_MS,
      windowsHide: true,
      signal: this.#quitting,
    };
    return new Promise((resolve, reject) => {
      const child = execFile('gh', args, options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === 'ENOENT') reject(new NoGhError('gh is not installed.'));
        else if (error.code === SIGNED_OUT) reject(new NoGhError('Sign in with `gh auth login`.'));
        else reject(new Error(stderr.trim().slice(0, 500) || 'gh gave no answer.'));
      });
      // It may exit without reading its input, and its exit code then says why.
      child.stdin?.on('error', () => {}).end(stdin);
    });
  }
}
