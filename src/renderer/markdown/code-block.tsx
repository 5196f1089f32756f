import { memo } from 'react';
import { chunkLines } from '../text/lines.js';

const CHUNK_LINES = 50;

const Chunk = memo(function Chunk({ text }: { text: string }) {
  return <span className="block contain-content">{text}</span>;
});

/** In chunks, so that a growing block lays out only its last lines again. */
export function CodeBlock({ text }: { text: string }) {
  return (
    <pre className="rounded-md bg-well px-2.5 py-1.5 whitespace-pre-wrap">
      {chunkLines(text, CHUNK_LINES).map((chunk, at) => (
        <Chunk key={at} text={chunk} />
      ))}
    </pre>
  );
}
