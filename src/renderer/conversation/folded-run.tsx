import { Pencil, Search, Terminal } from 'lucide-react';
import { ItemView } from './item.js';
import { LineCounts } from './file-edit.js';
import { filesOf, type Row, summarize } from './runs.js';
import { Duration, Step } from './step.js';
import { useRunFold } from './unfolding.js';

export function FoldedRun({ run }: { run: Row }) {
  const fold = useRunFold(run.map(({ id }) => id));
  const files = filesOf(run);
  const failures = run.filter(({ state }) => state === 'failed').length;
  const ms = run.reduce((sum, item) => sum + (('durationMs' in item && item.durationMs) || 0), 0);
  const hasRun = run.some((item) => 'purpose' in item && ['other', 'call'].includes(item.purpose));
  const aside = (
    <>
      {failures > 0 && <span className="text-bad">{failures} failed</span>}
      {files.length > 0 && <LineCounts files={files} />}
      <Duration ms={ms} />
    </>
  );
  const icon = files.length > 0 ? Pencil : hasRun ? Terminal : Search;
  return (
    <div data-step className="mt-1.5 [[data-step]+&]:mt-0">
      <Step fold={fold} icon={icon} state="done" title={summarize(run)} aside={aside}>
        <div className="ml-1.5 border-l pl-3.5 *:first:mt-0">
          {fold.isOpen && run.map((item) => <ItemView key={item.id} item={item} />)}
        </div>
      </Step>
    </div>
  );
}
