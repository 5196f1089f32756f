import { createContext, type ReactNode, use } from 'react';
import { createPortal } from 'react-dom';

export const ToolsSlot = createContext<HTMLElement | null>(null);

export const FooterSlot = createContext<HTMLElement | null>(null);

/** Puts a tab's own buttons in the pane's footer. */
export function FooterTools({ children }: { children: ReactNode }) {
  const slot = use(FooterSlot);
  return slot && createPortal(children, slot);
}

/** Puts a tab's own controls in the pane's top row. */
export function PaneTools({ children }: { children: ReactNode }) {
  const slot = use(ToolsSlot);
  return slot && createPortal(children, slot);
}
