import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { Agent } from '../../shared/agent.js';
import type { HostId } from '../../shared/bridge.js';

export type Screen = 'wall' | 'inbox' | 'history';

/** What this window is looking at. The host knows none of it. */
interface View {
  hostId: HostId;
  screen: Screen;
  /** Null for all projects. */
  projectId: string | null;
  /** The agent whose tile was used last. */
  currentId: string | null;
  /** The current tile fills the wall. */
  isMaximized: boolean;
  /** The current tile is to take the keyboard. */
  wantsFocus: boolean;
  /** The key of the inbox's selected entry. */
  entryKey: string | null;
  dialog: ReactElement | null;
}

const WHOLE_WALL = {
  screen: 'wall',
  projectId: null,
  currentId: null,
  isMaximized: false,
  wantsFocus: false,
  entryKey: null,
} as const;

export const useView = create<View>(() => ({ hostId: 'local', dialog: null, ...WHOLE_WALL }));

export const openDialog = (dialog: ReactElement): void => useView.setState({ dialog });

export const closeDialog = (): void => useView.setState({ dialog: null });

export function showHost(hostId: HostId): void {
  useView.setState({ hostId, dialog: null, ...WHOLE_WALL });
  // Kept in the address, the choice survives a reload.
  history.replaceState(null, '', hostId === 'local' ? location.pathname : `?host=${hostId}`);
}

export const showScreen = (screen: Screen): void => useView.setState({ screen });

/** With null, the inbox starts at its first entry. */
export const showInInbox = (entryKey: string | null): void =>
  useView.setState({ screen: 'inbox', entryKey });

export const showProject = (projectId: string | null): void =>
  useView.setState({ ...WHOLE_WALL, projectId });

export const showAgent = ({ id, projectId }: Pick<Agent, 'id' | 'projectId'>): void =>
  useView.setState((view) => ({
    screen: 'wall',
    currentId: id,
    wantsFocus: true,
    projectId: view.projectId === projectId ? projectId : null,
  }));

export const markCurrent = (currentId: string): void =>
  useView.setState({ currentId, wantsFocus: false });

export const maximize = (currentId: string): void =>
  useView.setState({ screen: 'wall', currentId, isMaximized: true, wantsFocus: true });

export const restoreWall = (): void => useView.setState({ isMaximized: false });

/** Gives an agent the whole wall, from wherever the user is. */
export function openTile(agent: Pick<Agent, 'id' | 'projectId'>): void {
  showAgent(agent);
  maximize(agent.id);
}

/** What Escape does: from another screen to the wall, and there from one tile to all. */
export const stepBack = (): void =>
  useView.setState(({ screen }) =>
    screen === 'wall' ? { isMaximized: false } : { screen: 'wall' },
  );
