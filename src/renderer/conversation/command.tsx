import { FileText, Search, Terminal } from 'lucide-react';
import type { ItemOf } from '../../shared/timeline.js';
import { CopyButton } from '../markdown/copy-button.js';
import { lastLines } from '../text/lines.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';
import { AnsiText } from './ansi-text.js';
import { Duration, Step, WELL } from './step.js';
import { useFold } from './unfolding.js';

const ICONS = { read: FileText, search: Search, other: Terminal };
const PREVIEW_LINES = 3;
const TITLE_LENGTH = 200;

export function Command({ item }: { item: ItemOf<'command'> }) {
  const { command, purpose, state, exitCode, durationMs, clipped } = item;
  const fold = useFold(item.id);
  const output = item.text.trimEnd();
  const aside = (
    <>
      {Boolean(exitCode) && <span>exit {exitCode}</span>}
      <Duration ms={durationMs} />
    </>
  );
  const preview = purpose === 'other' && output !== '' && (
    <pre className={`${WELL} truncate whitespace-pre`}>
      <AnsiText text={lastLines(output, PREVIEW_LINES)} />
    </pre>
  );
  return (
    <Step
      fold={fold}
      icon={ICONS[purpose]}
      state={state}
      title={<Verbatim text={command.slice(0, TITLE_LENGTH)} />}
      aside={aside}
      preview={preview}
    >
      <div className="group/code relative">
        {/* Reversed, the column opens at its end and stays there as output arrives. */}
        <Scroller label="Output" className={`${WELL} flex max-h-72 flex-col-reverse`}>
          <pre data-searched className="whitespace-pre-wrap">
            <span className="block text-text">
              $ <Verbatim text={command} />
            </span>
            {clipped && <em className="block">Earlier output was dropped.</em>}
            <AnsiText text={output} />
          </pre>
        </Scroller>
        <CopyButton label="Copy the command" text={command} />
      </div>
    </Step>
  );
}
