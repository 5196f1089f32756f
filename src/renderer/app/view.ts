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
  dialog: ReactElement | null;
}

const WHOLE_WALL = {
  screen: 'wall',
  projectId: null,
  currentId: null,
  isMaximized: false,
  wantsFocus: false,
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
