/** All that Weft's commands can set off. */
const EVENTS = ['post-checkout', 'post-index-change', 'reference-transaction', 'pre-auto-gc'];

/** Git takes hooks from its settings since 2.54, and can turn off a whole event only since 2.55. */
const NEEDS_NAMES = /^git version 2\.54\./;

/** By `PATH`, so that git is asked once. */
const versions = new Map<string | undefined, Promise<string>>();

/** The arguments that keep every hook from running. `ask` gives git's output, and never rejects. */
export async function withoutHooks(
  path: string | undefined,
  ask: (args: string[]) => Promise<string>,
): Promise<string[]> {
  const version = versions.get(path) ?? ask(['version']);
  versions.set(path, version);
  // It also fails in a folder that is gone, which says nothing of git.
  if ((await version) === '') versions.delete(path);
  let names = EVENTS;
  if (NEEDS_NAMES.test(await version)) {
    const keys = await ask([
      'config',
      '--name-only',
      '--get-regexp',
      String.raw`^hook\..*\.event$`,
    ]);
    names = keys.match(/(?<=^hook\.).*(?=\.event$)/gm) ?? [];
  }
  const settings = [
    'core.hooksPath=/dev/null',
    ...names.map((name) => `hook.${name}.enabled=false`),
  ];
  return settings.flatMap((setting) => ['-c', setting]);
}
