import type { RemoteId } from './remote.js';

/** The hosts that a client can reach through its own. */
export type HostId = 'local' | 'demo' | RemoteId;

export const isHostId = (id: unknown): id is HostId =>
  typeof id === 'string' && /^(local|demo|remote-\w+)$/.test(id);

/** A host carries out a request with this header once, however often its id comes. */
export const REQUEST_ID_HEADER = 'weft-request-id';

export type Frame = string | Uint8Array;

/** A run of items in the native menu that is named `menu`. */
export interface MenuSection {
  menu: string;
  items: { label: string; keys?: string; isOffered: boolean }[];
}

/** What the user chose outside the page: in the native menu, in the tray or on a notification. */
export type DesktopRequest =
  | { type: 'action'; label: string }
  | { type: 'inbox' }
  | { type: 'agent'; id: string; projectId: string };

/** What the desktop's preload script gives the page as `window.weft`. Absent in a browser. */
export interface Bridge {
  /** Opens a channel for the API's frames and returns the function that sends on it. */
  connect(
    host: HostId,
    onFrame: (frame: Frame) => void,
    onClose: () => void,
  ): (frame: Frame) => void;
  /** Shows the system's folder picker. */
  pickFolder(): Promise<string | null>;
  /** Called when `weft <folder>` is run while this window is open. */
  onOpenFolder(listener: (path: string) => void): void;
  setMenu(sections: MenuSection[]): void;
  /** Also passes on a request from before the page had loaded. Returns the way to stop. */
  onRequest(listener: (request: DesktopRequest) => void): () => void;
}
