import { create } from 'zustand';
import { maximize } from '../app/view.js';

export type PaneTab = 'changes' | 'terminal' | 'check';

/** What is beside the maximized tile's conversation, if anything. */
export const usePane = create<{ tab: PaneTab | null }>(() => ({ tab: null }));

export const showTab = (tab: PaneTab | null): void => usePane.setState({ tab });

export function openPane(agentId: string, tab: PaneTab): void {
  showTab(tab);
  maximize(agentId);
}
