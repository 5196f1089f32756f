import { createContext, Fragment, memo, use, useRef, useState } from 'react';
import { useIsNear } from '../conversation/use-is-near.js';
import { languageOf } from '../highlight/languages.js';
import type { Token } from '../highlight/messages.js';
import { useHighlights } from '../highlight/use-highlights.js';
import { chunkLines } from '../text/lines.js';
import { CopyButton } from './copy-button.js';

const CHUNK_LINES = 50;
const MAX_HIGHLIGHTED_CHUNKS = 100;

export const IsStreaming = createContext(false);

const painted = ({ text, color }: Token, at: number) =>
  color ? (
    <span key={at} style={{ color }}>
      {text}
    </span>
  ) : (
    text
  );

const Chunk = memo(function Chunk({ text, lines = [] }: { text: string; lines?: Token[][] }) {
  return (
    <span className="block contain-content">
      {lines.length === 0 && text}
      {lines.map((line, at) => (
        <Fragment key={at}>
          {line.map(painted)}
          {'\n'}
        </Fragment>
      ))}
    </span>
  );
});

/** In chunks, so that a growing block lays out only its last lines again, and colours each once. */
export function CodeBlock({ text, info = '' }: { text: string; info?: string }) {
  const ref = useRef<HTMLDivElement>(null);
  const isStreaming = use(IsStreaming);
  // The button is a layer of its own, which each frame of a streaming reply would pay for.
  const [wasPointedAt, setPointedAt] = useState(false);
  const hasButton = wasPointedAt || !isStreaming;
  const chunks = chunkLines(text, CHUNK_LINES);
  const whole = Math.min(chunks.length - (isStreaming ? 1 : 0), MAX_HIGHLIGHTED_CHUNKS);
  const language = whole > 0 ? languageOf(info.split(/\s/, 1)[0] ?? '') : undefined;
  const wasSeen = useIsNear(ref, { isWatched: language !== undefined, once: true });
  const highlights = useHighlights(wasSeen ? chunks.slice(0, whole) : [], language);
  return (
    <div
      ref={ref}
      className={hasButton ? 'group/code relative' : ''}
      onPointerEnter={() => setPointedAt(true)}
    >
      <pre className="rounded-md bg-well px-2.5 py-1.5 whitespace-pre-wrap">
        {chunks.map((chunk, at) => (
          <Chunk key={at} text={chunk} lines={highlights[at]} />
        ))}
      </pre>
      {hasButton && <CopyButton label="Copy the code" text={text} />}
    </div>
  );
}
