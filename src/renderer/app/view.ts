import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { Agent } from '../../shared/agent.js';
import type { HostId } from '../../shared/bridge.js';

export type Screen = 'wall' | 'inbox' | 'history';

/** What this window is looking at. The host knows none of it. */
interface View {
  /** Whose wall this is. The local one has the remote hosts' tiles too. */
  homeId: 'local' | 'demo';
  /** The host of the chosen project or history. Null follows the current tile. */
  chosenHostId: HostId | null;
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
  dialogHostId: HostId | null;
}

const WHOLE_WALL = {
  screen: 'wall',
  chosenHostId: null,
  projectId: null,
  currentId: null,
  isMaximized: false,
  wantsFocus: false,
  entryKey: null,
} as const;

export const useView = create<View>(() => ({
  homeId: 'local',
  dialog: null,
  dialogHostId: null,
  ...WHOLE_WALL,
}));

/** The host of whatever the user pressed last. */
let actingHostId: HostId = 'local';

export function actOn(hostId: HostId): void {
  actingHostId = hostId;
}

/** After an `await`, name the host, since the user may have turned to another by then. */
export const openDialog = (dialog: ReactElement, dialogHostId = actingHostId): void =>
  useView.setState({ dialog, dialogHostId });

export const closeDialog = (): void => useView.setState({ dialog: null });

export function showHost(homeId: View['homeId']): void {
  actOn(homeId);
  useView.setState({ homeId, dialog: null, ...WHOLE_WALL });
  // Kept in the address, the choice survives a reload.
  history.replaceState(null, '', homeId === 'local' ? location.pathname : `?host=${homeId}`);
}

export const showScreen = (screen: Screen): void => useView.setState({ screen });

/** With null, the inbox starts at its first entry. */
export const showInInbox = (entryKey: string | null): void =>
  useView.setState({ screen: 'inbox', entryKey });

/** One path on two hosts gives one project id, so it takes both to name a project. */
export const showProject = (projectId: string | null, hostId = actingHostId): void =>
  useView.setState({ ...WHOLE_WALL, projectId, chosenHostId: projectId === null ? null : hostId });

export const showHistory = (chosenHostId: HostId | null): void =>
  useView.setState({ ...WHOLE_WALL, screen: 'history', chosenHostId });

export function showAgent(
  { id, projectId }: Pick<Agent, 'id' | 'projectId'>,
  hostId = actingHostId,
): void {
  const view = useView.getState();
  const isInView = view.projectId === projectId && view.chosenHostId === hostId;
  if (!isInView) useView.setState({ projectId: null, chosenHostId: null });
  useView.setState({ screen: 'wall', currentId: id, wantsFocus: true });
}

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
