import { Info, Lightbulb, Scissors, Wrench } from 'lucide-react';
import { memo } from 'react';
import type { Item } from '../../shared/timeline.js';
import { Markdown } from '../markdown/markdown.js';
import { Command } from './command.js';
import { FileEditView } from './file-edit.js';
import { PromptBubble } from './prompt-bubble.js';
import { Step } from './step.js';

function Message({ item }: { item: Item }) {
  return (
    <div className="pt-2 pb-0.5">
      <Markdown text={item.text} isStreaming={item.state === 'running'} />
      {item.state === 'cut-off' && (
        <p className="mt-1 flex items-center gap-2 text-xs text-dim after:grow after:border-t after:border-dashed after:border-dim/50">
          <Scissors /> cut off
        </p>
      )}
    </div>
  );
}

/** Codex opens each thought with a heading in bold. */
const headlineOf = (thought: string) =>
  thought.slice(0, 200).trimStart().split('\n', 1)[0]?.replaceAll('**', '');

function Reasoning({ item: { text, state } }: { item: Item }) {
  if (text === '' && state !== 'running') return null;
  return (
    <Step icon={Lightbulb} state={state} title={headlineOf(text) || 'Thinking'}>
      {text !== '' && (
        <div className="pl-5.5 text-dim">
          <Markdown text={text} isStreaming={state === 'running'} />
        </div>
      )}
    </Step>
  );
}

export const ItemView = memo(function ItemView({ item }: { item: Item }) {
  switch (item.kind) {
    case 'user':
      return <PromptBubble text={item.text} />;
    case 'message':
      return <Message item={item} />;
    case 'reasoning':
      return <Reasoning item={item} />;
    case 'command':
      return <Command item={item} />;
    case 'edit':
      return item.files.map((file) => (
        <FileEditView key={file.path} file={file} state={item.state} />
      ));
    case 'tool':
    case 'other':
      return (
        <Step icon={item.kind === 'tool' ? Wrench : Info} state={item.state} title={item.label}>
          {item.text !== '' && <p className="pl-5.5 whitespace-pre-wrap text-dim">{item.text}</p>}
        </Step>
      );
  }
});
