import { useState } from 'react';
import { ErrorBoundary } from '../ui/error-boundary.js';
import { BlockStream, lex, mendLast } from './blocks.js';
import { renderTokens } from './tokens.js';

interface MarkdownProps {
  text: string;
  isStreaming: boolean;
}

function Blocks({ text, isStreaming }: MarkdownProps) {
  const [stream] = useState(() => new BlockStream());
  // A finished text is read whole, which resolves links defined after their use.
  return renderTokens(isStreaming ? mendLast(stream.read(text)) : lex(text));
}

export function Markdown(props: MarkdownProps) {
  return (
    <div className="markdown">
      <ErrorBoundary fallback={<p className="whitespace-pre-wrap">{props.text}</p>}>
        <Blocks {...props} />
      </ErrorBoundary>
    </div>
  );
}
