import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { commitFiles, git, makeRepository, writeFiles } from '../../test/support/repository.js';
import { takeTurns, time } from '../measure/samples.js';
import type { Scenario } from '../row.js';
import { settle } from '../subjects/browser.js';
import { answers, type Weft, withWeft } from '../subjects/weft.js';

const FILES = Object.fromEntries(
  Array.from({ length: 1000 }, (_, at) => [`src/${at % 20}/${at}.ts`, `export const a = ${at};\n`]),
);

/** What a landing asks of git, from a last look at the agent's files to the note that it landed. */
const SCRIPT = `set -e
git -C ../agent add --all
tree=$(git -C ../agent write-tree)
work=$(git commit-tree -p start -m Work $tree)
tip=$(git rev-parse main)
side=$(git commit-tree -p start -m Tip $tip^{tree})
merged=$(git merge-tree --write-tree $side $work)
git diff-tree -r --text '-G^(<{7}|>{7})' $tip $merged
hooks=$(git rev-parse --path-format=absolute --git-path hooks)
git config --get-regexp '^(user|gpg)'
git -C ../landing update-ref --no-deref HEAD $tip
git -C ../landing read-tree --reset -u $merged
git -C ../landing clean -ffdq
git -C ../landing -c core.hooksPath="$hooks" commit --quiet --message Work
commit=$(git -C ../landing rev-parse HEAD)
git worktree list --porcelain
git status --porcelain -uno
git diff-tree -r $tip $commit
git read-tree -m -u $tip $commit
git update-ref refs/heads/main $commit $tip
git update-ref refs/heads/start $work`;

function nameUser(repository: string) {
  git(repository, 'config', 'user.name', 'Bench');
  git(repository, 'config', 'user.email', 'bench@example.invalid');
}

/** Before each landing the agent edits one file and the base another, so there is a real merge. */
async function measureLanding({ api, world, finish, until }: Weft, runs: number) {
  const plain = makeRepository(join(world.folder, 'plain', 'project'), FILES);
  commitFiles(world.repository, FILES);
  for (const repository of [plain, world.repository]) nameUser(repository);
  git(plain, 'branch', 'start');
  for (const name of ['agent', 'landing']) git(plain, 'worktree', 'add', '--detach', `../${name}`);
  const { id, cwd } = await finish('Task');
  let round = 0;
  function diverge(root: string, agent: string) {
    commitFiles(root, { 'src/0/0.ts': `// ${++round}\n` });
    writeFiles(agent, { 'src/1/1.ts': `// ${round}\n` });
  }

  async function withQueue() {
    diverge(world.repository, cwd);
    const { tree, message } = await api.landings.preview({ id });
    // The user reads the preview, while the forecast catches up with the edits.
    await settle();
    return time(async () => {
      await api.landings.land({ id, tree, message });
      const { landing } = await until(id, (agent) => agent.landing?.status !== 'landing');
      if (landing?.status !== 'landed') throw new Error(`No landing: ${JSON.stringify(landing)}`);
    });
  }
  async function withScript() {
    diverge(plain, join(plain, '../agent'));
    await settle();
    return time(() => execFileSync('sh', ['-c', SCRIPT], { cwd: plain, env: world.env }));
  }

  // The first landing makes the landing worktree.
  await takeTurns(1, withQueue, withScript);
  return takeTurns(runs, withQueue, withScript);
}

export const scenario: Scenario = ({ runs }) => [
  {
    name: 'Landing, less the check',
    unit: 'ms',
    floorName: 'the same git commands in a script',
    target: { times: 1.5 },
    measure: () => withWeft(answers, (weft) => measureLanding(weft, runs(21))),
  },
];
