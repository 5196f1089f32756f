const MARKER = /^(?<indent>[ \t]*)(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?(?=\S)/;
const FENCE = /^\s*(?:```|~~~)/;

export interface TaskList {
  /** The text before and after the list, which goes to every agent. */
  before: string;
  after: string;
  tasks: string[];
}

const indentOf = (line: string) => line.length - line.trimStart().length;

const tidy = (lines: string[]) => lines.join('\n').trim();

/** The lines that begin an item of the outermost list. */
function itemStarts(lines: string[]) {
  let isInCode = false;
  const marked = lines.flatMap((line, at) => {
    if (FENCE.test(line)) isInCode = !isInCode;
    return !isInCode && MARKER.test(line) ? [{ at, indent: indentOf(line) }] : [];
  });
  return marked.filter(({ indent }) => indent <= (marked[0]?.indent ?? 0)).map(({ at }) => at);
}

function taskOf([first = '', ...rest]: string[]) {
  const width = MARKER.exec(first)?.[0].length ?? 0;
  const outdented = rest.map((line) => line.slice(Math.min(width, indentOf(line))));
  return tidy([first.slice(width), ...outdented]);
}

/** Reads a bulleted or numbered list, or else takes each line as a task. */
export function parseTaskList(text: string): TaskList {
  const lines = text.split(/\r\n?|\n/);
  const starts = itemStarts(lines);
  const [first, last] = [starts[0], starts.at(-1)];
  if (first === undefined || last === undefined) {
    return { before: '', after: '', tasks: lines.map((line) => line.trim()).filter(Boolean) };
  }
  const margin = indentOf(lines[last] ?? '');
  const closing = lines.findIndex(
    (line, at) => at > last && !lines[at - 1]?.trim() && line.trim() && indentOf(line) <= margin,
  );
  const end = closing === -1 ? lines.length : closing;
  return {
    before: tidy(lines.slice(0, first)),
    after: tidy(lines.slice(end)),
    tasks: starts.map((start, at) => taskOf(lines.slice(start, starts[at + 1] ?? end))),
  };
}

export const promptFor = ({ before, after }: TaskList, task: string): string =>
  [before, task, after].filter(Boolean).join('\n\n');

/** The list with only `tasks` left in it. */
export const withTasks = (list: TaskList, tasks: string[]): string =>
  promptFor(list, tasks.map((task) => `- ${task.replace(/\n(?=.)/g, '\n  ')}`).join('\n'));
