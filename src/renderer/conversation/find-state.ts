import { create } from 'zustand';
import { useView } from '../app/view.js';

/** The one conversation that has the find bar. */
export const useFinding = create<{ agentId: string | null; wantsFocus: boolean }>(() => ({
  agentId: null,
  wantsFocus: false,
}));

/** The agents whose tiles are large enough to show a conversation. */
export const shownConversations = new Set<string>();

export function openFind(agentId: string): void {
  if (!shownConversations.has(agentId)) {
    useView.setState({ screen: 'wall', projectId: null, currentId: agentId, isMaximized: true });
  }
  useFinding.setState({ agentId, wantsFocus: true });
}

export const closeFind = (): void => useFinding.setState({ agentId: null });
