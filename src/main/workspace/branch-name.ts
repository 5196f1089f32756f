const MAX_WORDS = 3;
const MAX_SLUG_LENGTH = 40;

/** Windows allows no file of these names, and a branch is a file. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** The first words of any text, in a form that is safe in a branch, a path and a command. */
export function slugOf(text: string): string {
  const words = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{Mark}'’]/gu, '')
    .split(/\s+/)
    .filter((word) => /[a-z\d]/.test(word));
  const slug = words
    .slice(0, MAX_WORDS)
    .join('-')
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, '');
  return DEVICE_NAME.test(slug) ? `${slug}-1` : slug || 'agent';
}

/** Says what is wrong with a prefix for branch names, if anything. The rules are git's. */
export function branchPrefixFault(prefix: string): string | undefined {
  const forbidden = /[\p{Control}\s~^:?*[\\"<>|]|\.\.|@\{|\/\/|^[-/.]|\/\.|\.lock(?:\/|$)|^refs\//u;
  const [fault] = forbidden.exec(prefix) ?? [];
  if (fault === undefined) return undefined;
  return `A branch cannot have “${fault}” where the prefix “${prefix}” has it. Use one such as weft/.`;
}

/** The folders that a branch lies in, and the branch itself. */
const stepsOf = (name: string) =>
  name.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'));

/** A name such as `weft/rate-limit-the-login` that can exist beside all of `existing`. */
export function freeBranchName(title: string, existing: string[], prefix: string): string {
  // Branches are paths, often on a disk that ignores case: `a/b` rules out both `A/B` and `a`.
  const names = existing.map((name) => name.toLowerCase());
  const taken = new Set(names.flatMap(stepsOf));
  const joined = /[\p{Letter}\d]$/u.test(prefix) ? `${prefix}/` : prefix;
  const isBlocked = stepsOf(joined.toLowerCase())
    .slice(0, -1)
    .some((step) => names.includes(step));
  const stem = (isBlocked ? joined.replaceAll('/', '-') : joined) + slugOf(title);
  let name = stem;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}`;
  return name;
}
