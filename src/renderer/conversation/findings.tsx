import type { ItemOf } from '../../shared/timeline.js';
import { FileLink } from '../markdown/file-link.js';
import { Markdown } from '../markdown/markdown.js';
import { Verbatim } from '../ui/verbatim.js';

export function Findings({ item: { text, findings } }: { item: ItemOf<'review'> }) {
  return (
    <div className="pt-2">
      <Markdown text={text} isStreaming={false} />
      {findings.length > 0 && (
        <ul aria-label="Findings">
          {findings.map(({ title, body, path, line }, at) => (
            <li key={at} className="mt-2 rounded-lg border p-2.5">
              <p data-searched className="font-semibold">
                {title}
              </p>
              <p data-searched className="mb-1">
                <FileLink file={{ path, line: line || undefined }}>
                  <Verbatim text={`${path}:${line}`} />
                </FileLink>
              </p>
              <Markdown text={body} isStreaming={false} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
