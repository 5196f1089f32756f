import { Menu as Base } from '@base-ui/react/menu';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button.js';
import { KeyHint } from './key-hint.js';

/** Only a button until its first press: a wall's menus would be a third of its first render. */
export function Menu({ label, children }: { label: string; children: ReactNode }) {
  const [isWanted, setWanted] = useState(false);
  const button = { icon: Ellipsis, label };
  if (!isWanted) {
    return <IconButton {...button} aria-haspopup="menu" onClick={() => setWanted(true)} />;
  }
  return (
    <Base.Root defaultOpen modal={false}>
      <Base.Trigger render={<IconButton {...button} />} />
      <Base.Portal>
        <Base.Positioner align="end" sideOffset={4}>
          <Base.Popup className="max-h-(--available-height) min-w-40 overflow-y-auto rounded-lg border bg-tile p-1 shadow-xl outline-none">
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

/** A line parts it from the next group that has any items. */
export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Base.Group
      aria-label={label}
      className="empty:hidden not-last:mb-1 not-last:border-b not-last:pb-1"
    >
      {children}
    </Base.Group>
  );
}

type MenuItemProps = Pick<Base.Item.Props, 'onClick' | 'disabled'> & {
  keys?: string;
  children: ReactNode;
};

export function MenuItem({ keys, children, ...props }: MenuItemProps) {
  return (
    <Base.Item
      className="flex cursor-default items-center justify-between gap-6 rounded-md px-2 py-[3px] data-highlighted:[--hint:currentColor] outline-none data-disabled:opacity-50 data-highlighted:bg-accent data-highlighted:text-on-accent"
      {...props}
    >
      {children}
      <KeyHint keys={keys} />
    </Base.Item>
  );
}
