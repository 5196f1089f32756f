import type { ConflictedFile, ConflictHunk } from '../../shared/forecast.js';
import { Verbatim } from '../ui/verbatim.js';

function Code({ lines, firstLine }: { lines: string[]; firstLine?: number }) {
  return lines.map((text, at) => (
    <div key={at} className="flex min-h-5 pr-2 font-mono text-xs/5">
      <span className="w-12 shrink-0 pr-3 text-right text-dim tabular-nums select-none">
        {firstLine !== undefined && firstLine + at}
      </span>
      <span className="wrap-anywhere whitespace-pre-wrap">
        <Verbatim text={text} />
      </span>
    </div>
  ));
}

function Context(props: { lines: string[]; firstLine: number }) {
  if (props.lines.length === 0) return null;
  return (
    <tr className="text-dim">
      <td colSpan={2}>
        <Code {...props} />
      </td>
    </tr>
  );
}

function Side(props: { lines: string[]; firstLine?: number }) {
  return (
    <td className="bg-bad-soft align-top not-first:border-l">
      <Code {...props} />
      {props.lines.length === 0 && <p className="pl-12 text-xs/5 text-dim italic">No lines</p>}
    </td>
  );
}

function Hunk({ hunk: { line, before, own, other, after } }: { hunk: ConflictHunk }) {
  return (
    <tbody className="border-t">
      <Context lines={before} firstLine={line - before.length} />
      <tr>
        <Side lines={own} firstLine={line} />
        <Side lines={other} />
      </tr>
      <Context lines={after} firstLine={line + own.length} />
    </tbody>
  );
}

function remarkOn({ hunks, isCut }: ConflictedFile) {
  if (isCut) return hunks.length > 0 ? 'Only the first lines are shown.' : 'Too large to show.';
  return hunks.length > 0 ? null : 'One side deletes or moves it, or it is not text.';
}

interface Props {
  file: ConflictedFile;
  /** The names of the two sides. */
  own: string;
  other: string;
}

export function ConflictedFileView({ file, own, other }: Props) {
  const remark = remarkOn(file);
  return (
    <details open={!file.isLockfile} className="h-max overflow-hidden rounded-lg border">
      <summary className="bg-raised px-3 py-1.5 -outline-offset-2">
        <Verbatim text={file.path} />
        {file.isLockfile && (
          <span className="ml-2 text-dim">A lockfile: installing again settles it.</span>
        )}
      </summary>
      {file.hunks.length > 0 && (
        <table className="w-full table-fixed">
          <thead>
            <tr className="border-t text-left text-xs">
              {[own, other].map((name, at) => (
                <th key={at} className="truncate py-1 pl-12 font-medium not-first:border-l">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          {file.hunks.map((hunk) => (
            <Hunk key={hunk.line} hunk={hunk} />
          ))}
        </table>
      )}
      {remark !== null && <p className="border-t px-3 py-1.5 text-dim">{remark}</p>}
    </details>
  );
}
