import { useState } from 'react';
import { ErrorBoundary } from '../ui/error-boundary.js';
import { BlockStream, lex, mendLast } from './blocks.js';
import { IsStreaming } from './code-block.js';
import { renderTokens } from './tokens.js';

interface MarkdownProps {
  text: string;
  isStreaming: boolean;
}

function Blocks({ text, isStreaming }: MarkdownProps) {
  const [stream] = useState(() => new BlockStream());
  // A finished text is read whole, which resolves links defined after their use.
  return renderTokens(isStreaming ? stream.read(text, mendLast) : lex(text));
}

export function Markdown(props: MarkdownProps) {
  const asText = () => <p className="whitespace-pre-wrap">{props.text}</p>;
  return (
    <div data-searched className="markdown">
      <ErrorBoundary fallback={asText}>
        <IsStreaming value={props.isStreaming}>
          <Blocks {...props} />
        </IsStreaming>
      </ErrorBoundary>
    </div>
  );
}
