import { Maximize2, Minimize2 } from 'lucide-react';
import type { Agent } from '../../shared/agent.js';
import { usageFacts } from '../account/tokens.js';
import { maximize, restoreWall } from '../app/view.js';
import { CompareButton } from '../attempts/attempts-card.js';
import { SelectBox } from '../composer/select-box.js';
import { useSelection } from '../composer/selection.js';
import { useFleet, useIsLinked } from '../host/use-host.js';
import { AgentIcon } from '../hosts/agent-icon.js';
import { HostMark } from '../hosts/host-mark.js';
import { ChangeCount } from '../review/change-count.js';
import { IconButton } from '../ui/button.js';
import { Title } from '../ui/title.js';
import { dragHandle } from '../wall/drop-cell.js';
import type { TileSize } from '../wall/fit.js';
import { shownStatus, StatusText } from './status.js';
import { TileMenu } from './tile-menu.js';

function Facts({ agent }: { agent: Agent }) {
  const project = useFleet(({ projects }) =>
    projects.length > 1 ? projects.find(({ id }) => id === agent.projectId)?.name : undefined,
  );
  const facts = [
    project,
    agent.branch ?? 'shared folder',
    agent.access === 'read-only' && 'read-only',
    agent.effort,
    ...usageFacts(agent),
  ];
  return (
    <span className="flex-1 truncate text-dim" title={`${agent.model} in ${agent.cwd}`}>
      {facts.filter(Boolean).join(' · ')}
    </span>
  );
}

interface TileHeaderProps {
  agent: Agent;
  titleId: string;
  size: TileSize;
  isMaximized: boolean;
}

export function TileHeader({ agent, titleId, size, isMaximized }: TileHeaderProps) {
  const toggle = () => (isMaximized ? restoreWall() : maximize(agent.id));
  const isLabel = size === 'label';
  const isLinked = useIsLinked();
  const isSelecting = useSelection(({ ids }) => ids.length > 0);
  return (
    <header
      {...dragHandle(agent.id)}
      className={`group/header shrink-0 pr-1.5 ${isLabel ? 'pt-1 pl-2' : 'border-b pt-1.5 pb-2 pl-3'}`}
    >
      <div className="flex h-6 items-center">
        <AgentIcon status={shownStatus(agent)} />
        <h2 id={titleId} title={agent.title} className="ml-2 flex flex-1 font-semibold">
          {isLabel ? (
            <button type="button" className="flex h-6 items-center rounded-sm" onClick={toggle}>
              <Title>{agent.title}</Title>
            </button>
          ) : (
            <Title>{agent.title}</Title>
          )}
        </h2>
        {(size === 'conversation' || isSelecting) && <SelectBox agentId={agent.id} />}
        {size === 'summary' && <CompareButton agent={agent} />}
        {!isLabel && (
          <IconButton
            icon={isMaximized ? Minimize2 : Maximize2}
            label={isMaximized ? 'Back to the wall' : 'Maximize'}
            onClick={toggle}
          />
        )}
        <span className="@max-[140px]:hidden">
          <TileMenu agentId={agent.id} />
        </span>
      </div>
      <div className={`flex gap-2 pr-1.5 text-xs ${isLabel ? '' : 'pl-5.5'}`}>
        <HostMark />
        {size === 'conversation' && <Facts agent={agent} />}
        <span className="truncate">
          {isLinked ? <StatusText agent={agent} /> : <span className="text-dim">Link down</span>}
        </span>
        <ChangeCount agent={agent} />
      </div>
    </header>
  );
}
