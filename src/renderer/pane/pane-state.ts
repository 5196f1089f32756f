import { create } from 'zustand';
import { maximize } from '../app/view.js';

export type PaneTab = 'changes' | 'terminal';

/** What is beside the maximized tile's conversation, if anything. */
export const usePane = create<{ tab: PaneTab | null }>(() => ({ tab: null }));

export function openPane(agentId: string, tab: PaneTab): void {
  usePane.setState({ tab });
  maximize(agentId);
}
