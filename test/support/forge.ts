import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commitFiles, git, writeFiles } from './repository.js';

const REPO = 'github.example.invalid/acme/shop';
const FAKE_GH = fileURLToPath(new URL('fake-gh.mjs', import.meta.url));

/** A bare repository and a stand-in for `gh` in `folder`. Give `env` to Weft before it starts. */
export function makeForge(folder: string) {
  const remote = join(folder, 'remote.git');
  const clone = join(folder, 'clone');
  const file = join(folder, 'forge.json');
  writeFiles(
    folder,
    { 'bin/gh': `#!/bin/sh\nexec '${process.execPath}' '${FAKE_GH}' "$@"\n` },
    0o755,
  );
  writeFiles(folder, {
    'forge.json': JSON.stringify({ remote, repo: REPO, pulls: [] }),
    'forge.json.log': '',
  });
  git(folder, 'init', '--bare', '--initial-branch=main', remote);
  const read = () => JSON.parse(readFileSync(file, 'utf8'));
  const change = (changes: object) =>
    writeFileSync(file, JSON.stringify({ ...read(), ...changes }));
  const changePull = (number: number, changes: object) =>
    change({ pulls: read().pulls.with(number - 1, { ...read().pulls[number - 1], ...changes }) });
  function switchTo(branch: string) {
    git(clone, 'fetch', '--prune');
    git(clone, 'switch', '--detach', `origin/${branch}`);
  }

  /** Merges as the forge's button does, and deletes the branch. */
  function squash(branch: string, head = `origin/${branch}`) {
    switchTo('main');
    git(clone, 'merge', '--squash', head);
    git(clone, 'commit', '--message', 'Squashed');
    const merged = git(clone, 'rev-parse', head);
    git(clone, 'push', 'origin', 'HEAD:main', `:${branch}`);
    return merged;
  }

  return {
    // With `TERM` set, Weft does not put the login shell's PATH first.
    env: { PATH: join(folder, 'bin') + delimiter + process.env.PATH, FAKE_GH: file, TERM: 'dumb' },
    change,
    changePull,
    squash,
    pulls: () => read().pulls,
    calls: () => readFileSync(`${file}.log`, 'utf8').split('\n').slice(0, -1),
    git: (...args: string[]) => git(remote, ...args),

    /** Makes it the repository's `origin`, under a web address that git turns into the folder. */
    connect: (repository: string) => {
      const url = `https://user:s3cret@${REPO}.git`;
      git(repository, 'config', 'user.name', 'Owner');
      git(repository, 'config', 'user.email', 'owner@example.invalid');
      git(repository, 'config', `url.${remote}.insteadOf`, url);
      git(repository, 'remote', 'add', 'origin', url);
      git(repository, 'push', '--set-upstream', 'origin', 'main');
      git(folder, 'clone', remote, clone);
    },

    /** Commits as a colleague would. */
    commit: (branch: string, files: Record<string, string>) => {
      switchTo(branch);
      const commit = commitFiles(clone, files);
      git(clone, 'push', 'origin', `HEAD:${branch}`);
      return commit;
    },

    merge: (number: number, head?: string) => {
      const headRefOid = squash(read().pulls[number - 1].headRefName, head);
      changePull(number, { state: 'MERGED', headRefOid });
    },
  };
}
