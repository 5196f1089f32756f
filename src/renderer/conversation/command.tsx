import { FileText, Search, Terminal } from 'lucide-react';
import type { Item } from '../../shared/timeline.js';
import { lastLines } from '../text/lines.js';
import { SECOND, stopwatch } from '../text/time.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';
import { AnsiText } from './ansi-text.js';
import { Step } from './step.js';

const ICONS = { read: FileText, search: Search, other: Terminal };
const PREVIEW_LINES = 3;
const TITLE_LENGTH = 200;
const WELL = 'my-1 rounded-md bg-well px-2.5 py-1.5 text-dim';

export function Command({ item }: { item: Extract<Item, { kind: 'command' }> }) {
  const { command, purpose, state, exitCode, durationMs, clipped } = item;
  const output = item.text.trimEnd();
  const aside = (
    <>
      {Boolean(exitCode) && <span>exit {exitCode}</span>}
      {durationMs !== null && durationMs >= SECOND && <span>{stopwatch(durationMs)}</span>}
    </>
  );
  const preview = purpose === 'other' && output !== '' && (
    <pre className={`${WELL} truncate whitespace-pre`}>
      <AnsiText text={lastLines(output, PREVIEW_LINES)} />
    </pre>
  );
  return (
    <Step
      icon={ICONS[purpose]}
      state={state}
      title={<Verbatim text={command.slice(0, TITLE_LENGTH)} />}
      aside={aside}
      preview={preview}
    >
      {/* Reversed, the column opens at its end and stays there as output arrives. */}
      <Scroller label="Output" className={`${WELL} flex max-h-72 flex-col-reverse`}>
        <pre className="whitespace-pre-wrap">
          <span className="block text-text">
            $ <Verbatim text={command} />
          </span>
          {clipped && <em className="block">Earlier output was dropped.</em>}
          <AnsiText text={output} />
        </pre>
      </Scroller>
    </Step>
  );
}
