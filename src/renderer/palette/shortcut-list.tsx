import { X } from 'lucide-react';
import type { Section } from '../app/action.js';
import { closeDialog } from '../app/view.js';
import { IconButton } from '../ui/button.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { spellKeys } from '../ui/key-hint.js';
import { IS_MAC } from '../ui/keys.js';
import { Scroller } from '../ui/scroller.js';

type Keys = Record<string, string>;

/** Keys that belong to one control, and so to no action. */
const LOCAL_KEYS: Record<string, Keys> = {
  'In Needs you': {
    'Next or previous entry': '↓ ↑ or J K',
    'Allow or deny': 'A D',
    'Choose an option': '1 to 9',
    'Continue or close a stuck agent': 'C X',
    'Mark as read': 'E',
    'Open the tile': 'O',
  },
  'In a message box': {
    'Send or queue': 'Enter',
    'Steer the turn': 'Mod+Enter',
    'New line': 'Shift+Enter',
    'Earlier prompts': '↑ ↓',
    'File, skill or command': '@ $ /',
    'Move a queued prompt': 'Alt+↑ ↓',
  },
  'In a terminal': {
    'Leave the terminal': 'Ctrl+`',
    ...(!IS_MAC && { 'Any shortcut with a letter': 'add Shift' }),
  },
};

function Table({ name, keys }: { name: string; keys: Keys }) {
  return (
    <div className="mb-4 break-inside-avoid">
      <h3 className="mb-1 text-xs text-dim">{name}</h3>
      <dl>
        {Object.entries(keys).map(([label, pressed]) => (
          <div key={label} className="flex justify-between gap-4 py-0.5">
            <dt>{label}</dt>
            <dd className="shrink-0 text-dim">{spellKeys(pressed)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

const keysIn = (sections: Section[]): Keys =>
  Object.fromEntries(
    sections.flatMap(({ offers }) =>
      offers.flatMap(({ label, keys }) => (keys ? [[label, keys]] : [])),
    ),
  );

export function ShortcutList({ fleet, agent }: { fleet: Section[]; agent: Section[] }) {
  const tables = {
    Anywhere: { ...keysIn(fleet), 'Back to the wall': 'Esc' },
    'On the current tile': keysIn(agent),
    ...LOCAL_KEYS,
  };
  return (
    <Modal className="flex max-w-2xl flex-col overflow-hidden" onClose={closeDialog}>
      <div className="flex items-center justify-between py-3 pr-3 pl-5">
        <ModalTitle>Keyboard shortcuts</ModalTitle>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </div>
      <Scroller label="Shortcuts" className="px-5">
        <div className="gap-10 sm:columns-2">
          {Object.entries(tables).map(([name, keys]) => (
            <Table key={name} name={name} keys={keys} />
          ))}
        </div>
      </Scroller>
    </Modal>
  );
}
