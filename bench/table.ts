import type { Result, Row } from './row.js';

const HEADINGS = ['Work', 'Weft', 'Floor', 'Ratio', 'Target', 'Met'];

function cellsOf({ name, unit, floorName, target }: Row, { value, floor, also }: Result) {
  const amount = (figure: number) => `${figure.toFixed(unit === 'MiB' ? 0 : 1)} ${unit}`;
  const [limit, limitText] =
    'times' in target
      ? [floor * target.times, `≤ ${target.times}× floor`]
      : [floor + target.plus, `≤ floor + ${target.plus} ${unit}`];
  return [
    name,
    also ? `${amount(value)}, ${also.text}` : amount(value),
    `${floorName}, ${amount(floor)}`,
    `${(value / floor).toFixed(2)}×`,
    also ? `${limitText}, ${also.target}` : limitText,
    value <= limit && (also?.holds ?? true) ? 'yes' : 'no',
  ];
}

/** A Markdown table that also reads well in a terminal. */
export function formatTable(results: [Row, Result][]): string {
  const body = results.map(([row, result]) => cellsOf(row, result));
  const widths = HEADINGS.map((heading, at) =>
    Math.max(heading.length, ...body.map((cells) => cells[at]!.length)),
  );
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at]!)).join(' | ')} |`)
    .join('\n');
}
