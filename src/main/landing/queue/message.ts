import type { ManagedAgent } from '../../fleet/agent.js';
import type { TurnRecord } from '../../workspace/checkpoints/record.js';

const MAX_BODY_LENGTH = 1200;
const LINE = /\S.{0,70}(?=\s|$)|\S+/g;

const wrap = (line: string) => line.match(LINE)?.join(/^[-*] /.test(line) ? '\n  ' : '\n') ?? '';

/** The first paragraphs of an answer as plain text, without its code and tables. */
export function bodyOf(answer: string): string {
  const paragraphs = answer
    .slice(0, MAX_BODY_LENGTH * 10)
    .replaceAll(/^ *```[^]*?(?:^ *```|$(?![^]))|^\|.*$/gm, '')
    .replaceAll(/\[([^[\]\n]+)\]\([^()\n]*\)/g, '$1')
    .replaceAll(/^#+ |(?<![\w*/])\*\*(?=[\w`$])|(?<=[^\s*/])\*\*(?![\w*/])|(?!\n)\p{Cc}/gmu, '')
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim().split('\n').map(wrap).join('\n'))
    .filter(Boolean);
  let length = 0;
  const kept = paragraphs.filter((paragraph) => (length += paragraph.length) <= MAX_BODY_LENGTH);
  // What such a paragraph introduced has been left out.
  const isDangling = (text: string, at: number) =>
    text.endsWith(':') && !/^([-*]|\d+\.) /.test(kept[at + 1] ?? '');
  return kept.filter((text, at) => !isDangling(text, at)).join('\n\n');
}

const changesFiles = ({ before, after }: TurnRecord) => before.tree !== after.tree;

/** Goes by the turn that began the unlanded work, since later ones mostly correct it. */
export async function draftMessage(agent: ManagedAgent, turns: TurnRecord[], startTree: string) {
  const landed = turns.findLastIndex(({ after }) => after.tree === startTree);
  const turn = turns.slice(landed + 1).find(changesFiles);
  const isFirst = turn === turns.find(changesFiles);
  const subject = (!isFirst && turn?.title) || agent.state.facts.title;
  const page = turn && (await agent.conversation.page().catch(() => undefined));
  const items = page?.turns.find(({ id }) => id === turn?.id)?.items;
  const answer = items?.findLast(({ kind }) => kind === 'message')?.text ?? '';
  return `${subject}\n\n${bodyOf(answer)}`.trim();
}
