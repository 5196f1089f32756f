import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { say } from '../../src/main/demo/script.js';
import { Git } from '../../src/main/git/git.js';
import { Snapshots } from '../../src/main/git/snapshots.js';
import { App, makeWorld } from '../../test/e2e/support/app.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../test/support/repository.js';
import { isolatedEnv, makeScratch } from '../../test/support/scratch.js';
import type { Scenario } from '../row.js';
import { settle } from '../subjects/browser.js';

const FRAME_MS = 1000 / 60;

const median = (samples: number[]) =>
  samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)] ?? Number.NaN;

async function time(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function sources(files: number, lines: number, word: string) {
  const textOf = (file: number) =>
    Array.from(
      { length: lines },
      (_, at) => `export const ${word}${at} = f(${file}, '${word}');\n`,
    );
  return Object.fromEntries(
    Array.from({ length: files }, (_, at) => [
      `src/${Math.floor(at / 100)}/${at}.ts`,
      textOf(at).join(''),
    ]),
  );
}

/** From a click on the tile's count to the frame in which lines reach the bottom of the pane. */
const timeFirstScreen = (page: Page) =>
  page.evaluate<number>(`new Promise((done) => {
    const start = performance.now();
    document.querySelector('article button[title^="Show the changes"]').click();
    const look = () => {
      const list = document.querySelector('[aria-label=Workspace] [aria-label=Diff]');
      const last = [...(list?.querySelectorAll('[data-row]') ?? [])].at(-1);
      const isFull = last?.getBoundingClientRect().bottom >= list?.getBoundingClientRect().bottom;
      if (isFull) setTimeout(() => done(performance.now() - start));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  })`);

async function measureDiff(runs: number) {
  const world = await makeWorld(async function* () {
    yield say('Done.');
  });
  const app = new App(world, 'chromium');
  try {
    commitFiles(world.repository, sources(200, 50, 'before'));
    await app.start();
    const { id: projectId } = await app.trustRepository();
    const { id } = await app.api.agents.create({ projectId, prompt: 'Task' });
    await app.page.locator('article[data-status=done]').waitFor();
    const { cwd } = (await app.fleet()).agents[id]!;
    writeFiles(cwd, sources(200, 50, 'after'));
    await app.api.review.refresh({ id });
    const [values, floors]: [number[], number[]] = [[], []];
    for (let run = 0; run < runs; run++) {
      // Each run has to load the pane's code, as a first opening does.
      await app.page.reload();
      await app.page.getByTitle('Show the changes to 200 files').waitFor();
      await settle();
      floors.push(await time(() => git(cwd, 'diff', `--output=${join(world.folder, 'patch')}`)));
      values.push(await timeFirstScreen(app.page));
    }
    return { value: median(values), floor: median(floors) };
  } finally {
    await app.quit();
    await world.remove();
  }
}

/** One file is edited before each, and the time includes putting the checkpoint under its ref. */
async function measureCheckpoint(files: number, runs: number) {
  const scratch = makeScratch();
  try {
    const root = makeRepository(join(scratch.path, 'project'), {});
    git(root, 'config', 'gc.auto', '0');
    writeFiles(root, sources(files, 2, 'value'));
    // Git reads every file that is no older than its index, to the second.
    await sleep(1100);
    git(root, 'add', '--all');
    git(root, 'commit', '--quiet', '--message', 'Add files');
    const runner = new Git(Promise.resolve({ ...process.env, ...isolatedEnv }));
    const place = { root, folder: root, privateFolder: join(scratch.path, 'private') };
    const snapshots = new Snapshots(runner, place);
    await snapshots.take();
    const [values, floors]: [number[], number[]] = [[], []];
    for (let run = 0; run < runs; run++) {
      appendFileSync(join(root, 'src/0/0.ts'), `// ${run}\n`);
      floors.push(await time(() => git(root, 'status')));
      values.push(await time(async () => snapshots.keep('bench', await snapshots.take())));
    }
    return { value: median(values), floor: median(floors) };
  } finally {
    scratch.remove();
  }
}

export const scenario: Scenario = ({ quick }) => [
  {
    name: 'Diff of 200 files, 20,000 lines: first screen',
    unit: 'ms',
    floorName: 'git diff',
    target: { plus: Math.round(10 * FRAME_MS) },
    measure: () => measureDiff(quick ? 3 : 9),
  },
  {
    name: 'Checkpoint in a repository of 50,000 files',
    unit: 'ms',
    floorName: 'git status',
    target: { times: 2 },
    measure: () => (quick ? measureCheckpoint(2000, 3) : measureCheckpoint(50_000, 15)),
  },
];
