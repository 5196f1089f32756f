import { CircleStop, Play } from 'lucide-react';
import type { RunState } from '../../shared/run.js';
import { ExternalLink } from '../ui/external-link.js';
import { Verbatim } from '../ui/verbatim.js';

/** A run in one line: its command, then its link or how it ended. */
export function RunLine({ run: { command, url, ending } }: { run: RunState }) {
  return (
    <div className="flex items-center gap-2 pr-2">
      {ending === null ? <Play className="text-ok" /> : <CircleStop className="text-dim" />}
      <span className="truncate" title={command}>
        <Verbatim text={command} />
      </span>
      {ending === null ? (
        <span className="shrink-0">
          <ExternalLink href={url}>{new URL(url).host}</ExternalLink>
        </span>
      ) : (
        <span className="max-w-3/4 shrink-0 truncate" title={ending}>
          {ending}
        </span>
      )}
    </div>
  );
}
