import { Tabs } from '@base-ui/react/tabs';
import { Bot, Folders, GitBranch, Plug, Server, Sparkles, SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import type { Settings } from '../../shared/settings.js';
import { closeDialog } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { HostSettings } from '../hosts/host-settings.js';
import { Button } from '../ui/button.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { ErrorText } from '../ui/error-text.js';
import { useAction } from '../ui/use-action.js';
import { McpServers } from './mcp-servers.js';
import { AgentFields, BinaryFields, WorktreeFields } from './preference-fields.js';
import { Skills } from './skills.js';
import { TrustedProjects } from './trusted-projects.js';

export default function SettingsForm() {
  const { api, id } = useHost();
  const { run, isPending, error, clearError } = useAction();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const settings = { ...useFleet((fleet) => fleet.settings), ...changes };
  const fields = {
    settings,
    onChange: (more: Partial<Settings>) => {
      clearError();
      setChanges({ ...changes, ...more });
    },
  };
  const hasChanges = Object.keys(changes).length > 0;
  /** Whatever takes this dialog's place waits until the changes are safe. */
  const saveThen = (leave: () => void) => run(() => api.fleet.changeSettings(changes).then(leave));

  const sections = [
    { name: 'Agents', icon: Bot, content: <AgentFields {...fields} /> },
    { name: 'Worktrees', icon: GitBranch, content: <WorktreeFields {...fields} /> },
    { name: 'Codex', icon: SquareTerminal, content: <BinaryFields {...fields} /> },
    { name: 'MCP servers', icon: Plug, content: <McpServers /> },
    { name: 'Skills', icon: Sparkles, content: <Skills /> },
    { name: 'Projects', icon: Folders, content: <TrustedProjects leave={saveThen} /> },
    ...(id === 'local'
      ? [{ name: 'Hosts', icon: Server, content: <HostSettings leave={saveThen} /> }]
      : []),
  ];

  return (
    <Modal className="h-[540px] max-w-3xl overflow-hidden" onClose={closeDialog}>
      <Tabs.Root
        defaultValue="Agents"
        orientation="vertical"
        className="grid h-full grid-cols-[168px_1fr] grid-rows-1"
      >
        <div className="border-r bg-page p-2">
          <div className="px-2 pt-3 pb-3">
            <ModalTitle>Settings</ModalTitle>
          </div>
          <Tabs.List aria-label="Sections" className="grid gap-0.5">
            {sections.map(({ name, icon: Icon }) => (
              <Tabs.Tab
                key={name}
                value={name}
                className="flex items-center gap-2 rounded-md px-2 py-1 text-dim hover:text-text aria-selected:bg-chosen aria-selected:font-medium aria-selected:text-text"
              >
                <Icon />
                {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        </div>
        <form
          noValidate
          className="flex flex-col"
          onSubmit={(event) => {
            event.preventDefault();
            if (!isPending) saveThen(closeDialog);
          }}
        >
          {sections.map(({ name, content }) => (
            <Tabs.Panel
              key={name}
              value={name}
              className="flex-1 overflow-y-auto p-5 -outline-offset-2"
            >
              <div className="grid gap-4">
                <h3 className="text-[15px] font-semibold">{name}</h3>
                {content}
              </div>
            </Tabs.Panel>
          ))}
          <div className="flex items-end justify-end gap-2 border-t px-5 py-3">
            <div className="flex-1">
              <ErrorText>{error}</ErrorText>
            </div>
            <Button onClick={closeDialog}>{hasChanges ? 'Cancel' : 'Close'}</Button>
            <Button
              type="submit"
              tone="primary"
              disabled={!hasChanges}
              aria-disabled={isPending || !hasChanges}
            >
              Save
            </Button>
          </div>
        </form>
      </Tabs.Root>
    </Modal>
  );
}
