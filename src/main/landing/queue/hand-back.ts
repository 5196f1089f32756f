import { stripVTControlCharacters } from 'node:util';
import type { SetAside } from '../../../shared/landing.js';
import type { Merge } from '../../git/merge-tree.js';
import { fenced } from '../fenced.js';

const MAX_OUTPUT = 8000;
const MAX_LISTED = 100;

const listOf = (files: string[]) =>
  files
    .slice(0, MAX_LISTED)
    .map((file) => `- ${file}`)
    .join('\n');

const tailOf = (output: string) => stripVTControlCharacters(output).trimEnd().slice(-MAX_OUTPUT);

/** What an agent is told once `branch` has been brought into its worktree. */
export function handBackPrompt(
  branch: string,
  { cause, reason, output }: SetAside & { output: string },
  merge: Merge,
): string {
  const paragraphs = [
    `Your work could not land. The latest ${branch} is now merged into your files.`,
  ];
  if (!merge.isClean) {
    paragraphs.push(
      `Resolve the conflicts, so that both sides keep their intent:\n\n${listOf(merge.conflicts)}`,
      `Between the markers, \`ours\` is ${branch} and \`theirs\` is your work. Remove every marker. A listed file without any is binary, or was moved or deleted on one side: decide what should become of it.`,
    );
  }
  if (cause !== 'conflict')
    paragraphs.push(`${reason} Fix the cause, without weakening any check.`);
  else if (merge.isClean) paragraphs.push('It merged cleanly this time. See that it still works.');
  if (output.trim() !== '') paragraphs.push(fenced(tailOf(output)));
  return [...paragraphs, 'Only edit the files. There is no need to stage or commit.'].join('\n\n');
}
