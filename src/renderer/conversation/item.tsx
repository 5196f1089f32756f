import { Info, Lightbulb, Scissors } from 'lucide-react';
import { memo } from 'react';
import type { Item, ItemOf } from '../../shared/timeline.js';
import { Markdown } from '../markdown/markdown.js';
import { Command } from './command.js';
import { FileEditView } from './file-edit.js';
import { Findings } from './findings.js';
import { Plan } from './plan.js';
import { Prompt } from './prompt.js';
import { Step } from './step.js';
import { SubAgent } from './sub-agent.js';
import { Tool } from './tool.js';
import { useFold } from './unfolding.js';

function Message({ item }: { item: ItemOf<'message' | 'proposal'> }) {
  const isProposal = item.kind === 'proposal';
  return (
    <div
      data-item={item.id}
      className={isProposal ? 'mt-2 rounded-lg border p-2.5' : 'pt-2 pb-0.5'}
    >
      {isProposal && <p className="mb-1 text-xs text-dim">Proposed plan</p>}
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

function Reasoning({ item: { id, text, state } }: { item: Item }) {
  return (
    <Step fold={useFold(id)} icon={Lightbulb} state={state} title={headlineOf(text) || 'Thinking'}>
      {text !== '' && (
        <div className="pl-5.5 text-dim">
          <Markdown text={text} isStreaming={state === 'running'} />
        </div>
      )}
    </Step>
  );
}

function Other({ item: { id, label, text, state } }: { item: ItemOf<'other'> }) {
  return (
    <Step fold={useFold(id)} icon={Info} state={state} title={<span data-searched>{label}</span>}>
      {text !== '' && (
        <p data-searched className="pl-5.5 whitespace-pre-wrap text-dim">
          {text}
        </p>
      )}
    </Step>
  );
}

function stepsOf(item: Exclude<Item, ItemOf<'user' | 'message' | 'proposal'>>) {
  switch (item.kind) {
    case 'reasoning':
      return <Reasoning item={item} />;
    case 'command':
      return <Command item={item} />;
    case 'edit':
      return item.files.map((file) => <FileEditView key={file.path} item={item} file={file} />);
    case 'tool':
      return <Tool item={item} />;
    case 'plan':
      return <Plan item={item} />;
    case 'review':
      return <Findings item={item} />;
    case 'sub-agent':
      return <SubAgent item={item} />;
    case 'other':
      return <Other item={item} />;
  }
}

export const ItemView = memo(function ItemView({ item }: { item: Item }) {
  if (item.kind === 'user') return <Prompt item={item} />;
  if (item.kind === 'message' || item.kind === 'proposal') return <Message item={item} />;
  return (
    <div data-item={item.id} data-step className="mt-1.5 [[data-step]+&]:mt-0">
      {stepsOf(item)}
    </div>
  );
});
