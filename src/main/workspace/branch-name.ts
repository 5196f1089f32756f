export const BRANCH_PREFIX = 'weft';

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

/** A name such as `weft/rate-limit-the-login` that can exist beside all of `existing`. */
export function freeBranchName(title: string, existing: string[]): string {
  // Branches are paths, often on a disk that ignores case: `a/b` rules out both `A/B` and `a`.
  const names = existing.map((name) => name.toLowerCase());
  const taken = new Set(
    names.flatMap((name) => [name, name.split('/', 2).join('/'), name.split('/', 1).join()]),
  );
  const stem = BRANCH_PREFIX + (names.includes(BRANCH_PREFIX) ? '-' : '/') + slugOf(title);
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  return name;
}
