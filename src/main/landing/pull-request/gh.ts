import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { ForgeState } from '../../../shared/pull-request.js';
import { ciOf, runSchema } from './ci.js';
import type { Forge } from './forge.js';

const TIMEOUT_MS = 30_000;
const SIGNED_OUT = 4;
const MAX_TITLE_LENGTH = 256;

const pullRequestSchema = z.object({
  number: z.int(),
  url: z.string(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  isDraft: z.boolean(),
  isCrossRepository: z.boolean(),
  headRefOid: z.string().regex(/^[\da-f]+$/),
  statusCheckRollup: z.array(runSchema).nullable(),
});
const FIELDS = `--json=${Object.keys(pullRequestSchema.shape).join()}`;

const STATUSES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;

export interface Report extends ForgeState {
  /** The commit that the rest is about. */
  head: string;
}

/** `gh` is not installed, or not signed in. */
export class NoGhError extends Error {}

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
