import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Git } from '../../src/main/git/git.js';
import { Snapshots } from '../../src/main/git/snapshots.js';
import { commitFiles, git, writeFiles } from '../../test/support/repository.js';
import { all, FRAME_MS, timeToPaint } from '../measure/paint.js';
import { takeTurns, time } from '../measure/samples.js';
import type { Options, Scenario } from '../row.js';
import { settle } from '../subjects/browser.js';
import { answers, withWindow, withWorld } from '../subjects/weft.js';

const LIST = '[aria-label=Workspace] [aria-label=Diff]';
const bottomOf = (selector: string) => `${all(selector)}.at(-1)?.getBoundingClientRect().bottom`;
const LINES_FILL_THE_PANE = `${bottomOf(`${LIST} [data-row]`)} >= ${bottomOf(LIST)}`;

const measureDiff = ({ runs, generate }: Options) =>
  withWindow(answers, async ({ api, page, world, finish }) => {
    const input = generate('diff');
    const paths = input.paths(200);
    commitFiles(world.repository, input.sources(paths, 50));
    const { id, cwd } = await finish('Task');
    writeFiles(cwd, input.sources(paths, 50));
    await api.review.refresh({ id });
    async function showChanges() {
      // Each run has to load the pane's code, as a first opening does.
      await page.reload();
      await page.getByTitle('Show the changes to 200 files').focus();
      await settle();
      return timeToPaint(page, () => page.keyboard.press('Enter'), LINES_FILL_THE_PANE);
    }
    const output = `--output=${join(world.folder, 'patch')}`;
    return takeTurns(runs(7), showChanges, () => time(() => git(cwd, 'diff', output)));
  });

/** One file is edited before each, and the time includes putting the checkpoint under its ref. */
const measureCheckpoint = ({ quick, runs, generate }: Options) =>
  withWorld(answers, async ({ folder, repository: root, env }) => {
    const input = generate('checkpoint');
    const paths = input.paths(quick ? 500 : 50_000);
    git(root, 'config', 'gc.auto', '0');
    writeFiles(root, input.sources(paths, 2));
    // Git reads every file that is no older than its index, to the second.
    await sleep(1100);
    git(root, 'add', '--all');
    git(root, 'commit', '--quiet', '--message', 'Add files');
    const place = { root, folder: root, privateFolder: join(folder, 'private') };
    const snapshots = new Snapshots(new Git(Promise.resolve(env)), place);
    await snapshots.take();
    function checkpoint() {
      appendFileSync(join(root, paths[0]!), `// ${input.word()}\n`);
      return time(async () => snapshots.keep('bench', await snapshots.take()));
    }
    return takeTurns(runs(15), checkpoint, () => time(() => git(root, 'status')));
  });

export const scenario: Scenario = (options) => [
  {
    name: 'Diff of 200 files, 20,000 lines: first screen',
    unit: 'ms',
    floorName: 'git diff',
    target: { plus: Math.round(10 * FRAME_MS) },
    measure: () => measureDiff(options),
  },
  {
    name: 'Checkpoint in a repository of 50,000 files',
    unit: 'ms',
    floorName: 'git status',
    target: { times: 2 },
    measure: () => measureCheckpoint(options),
  },
];
