import { Menu as Base } from '@base-ui/react/menu';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.js';

export function Menu({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Base.Root modal={false}>
      <Base.Trigger render={<IconButton icon={Ellipsis} label={label} />} />
      <Base.Portal>
        <Base.Positioner align="end" sideOffset={4}>
          <Base.Popup className="min-w-40 rounded-lg border bg-tile p-1 shadow-xl outline-none">
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

export function MenuItem(props: Pick<Base.Item.Props, 'onClick' | 'disabled' | 'children'>) {
  return (
    <Base.Item
      className="cursor-default rounded-md px-2 py-1 outline-none data-disabled:opacity-50 data-highlighted:bg-accent data-highlighted:text-on-accent"
      {...props}
    />
  );
}
