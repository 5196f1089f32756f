import Anser from 'anser';

/** Hues become the theme's own, which are legible on both backgrounds. */
const HUES: Record<string, string> = {
  red: 'text-bad',
  green: 'text-ok',
  yellow: 'text-ask',
  blue: 'text-accent',
  magenta: 'text-accent',
  cyan: 'text-accent',
};

/** Window titles and hyperlinks, which Anser would leave in the text. */
// oxlint-disable-next-line no-control-regex
const SYSTEM_COMMAND = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;

/** A progress bar redraws its line after a carriage return. */
const lastDrawing = (line: string) => line.split('\r').findLast(Boolean) ?? '';

export function styledRuns(output: string): { text: string; className: string }[] {
  const drawn = output.replace(SYSTEM_COMMAND, '').split('\n').map(lastDrawing).join('\n');
  return Anser.ansiToJson(drawn, { use_classes: true, remove_empty: true }).map((run) => {
    const hue = HUES[run.fg?.split('-').at(-1) ?? ''];
    const weight = run.decorations.includes('bold') && 'font-bold';
    return { text: run.content, className: [hue, weight].filter(Boolean).join(' ') };
  });
}
