import { create } from 'zustand';
import { openPane } from '../pane/pane-state.js';

/** Set until the terminal that the user asked for has taken the keyboard. */
export const useTerminalCall = create(() => ({ isCalled: false }));

export function openTerminal(agentId: string): void {
  openPane(agentId, 'terminal');
  useTerminalCall.setState({ isCalled: true });
}
