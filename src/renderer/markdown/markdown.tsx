import { useDeferredValue, useState } from 'react';
import { ErrorBoundary } from '../ui/error-boundary.js';
import { BlockStream, mendLast } from './blocks.js';
import { IsStreaming } from './code-block.js';
import { renderTokens } from './tokens.js';

interface MarkdownProps {
  text: string;
  isStreaming: boolean;
}

function Blocks({ text, isStreaming }: MarkdownProps) {
  const [stream] = useState(() => new BlockStream());
  return renderTokens(isStreaming ? stream.read(text, mendLast) : stream.finish(text));
}

export function Markdown(props: MarkdownProps) {
  // The end of a long reply changes every code block, which can be spread over frames.
  const isStreaming = useDeferredValue(props.isStreaming);
  const asText = () => <p className="whitespace-pre-wrap">{props.text}</p>;
  return (
    <div data-searched className="markdown">
      <ErrorBoundary fallback={asText}>
        <IsStreaming value={isStreaming}>
          <Blocks text={props.text} isStreaming={isStreaming} />
        </IsStreaming>
      </ErrorBoundary>
    </div>
  );
}
