import { median } from './measure/samples.js';
import type { Result, Row } from './row.js';

export const TARGET_HEADINGS = ['Work', 'Weft', 'Floor', 'Ratio', 'Target', 'Met'];

const figure = (value: number) => value.toFixed(value < 100 ? 1 : 0);

const withUnit = (text: string, unit: string) => `${text}${unit.startsWith('%') ? '' : ' '}${unit}`;

/** The median, and the range of the samples. */
export function summarize(samples: number[], unit: string): string {
  const range = `${figure(Math.min(...samples))}–${figure(Math.max(...samples))}`;
  return withUnit(figure(median(samples)), unit) + (samples.length > 1 ? ` (${range})` : '');
}

export const ratioOf = (values: number[], floors: number[]): string =>
  median(floors) > 0 ? `${(median(values) / median(floors)).toFixed(2)}×` : '–';

export function cellsOf({ name, unit, floorName, target }: Row, result: Result): string[] {
  const { values, floors, also } = result;
  const [limit, limitText] =
    'times' in target
      ? [median(floors) * target.times, `≤ ${target.times}× floor`]
      : [median(floors) + target.plus, `≤ floor + ${withUnit(String(target.plus), unit)}`];
  return [
    name,
    summarize(values, unit) + (also ? `, ${also.text}` : ''),
    `${floorName}, ${summarize(floors, unit)}`,
    ratioOf(values, floors),
    also ? `${limitText}, ${also.target}` : limitText,
    median(values) <= limit && (also?.holds ?? true) ? 'yes' : 'no',
  ];
}

/** A Markdown table that also reads well in a terminal. */
export function formatTable(headings: string[], body: string[][]): string {
  const widths = headings.map((heading, at) =>
    Math.max(heading.length, ...body.map((cells) => cells[at]?.length ?? 0)),
  );
  return [headings, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${widths.map((width, at) => (cells[at] ?? '').padEnd(width)).join(' | ')} |`)
    .join('\n');
}
