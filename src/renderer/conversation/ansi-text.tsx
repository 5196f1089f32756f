import { styledRuns } from './ansi.js';

export function AnsiText({ text }: { text: string }) {
  return styledRuns(text).map((run, at) => (
    <span key={at} className={run.className}>
      {run.text}
    </span>
  ));
}
