import { createContext, use, useSyncExternalStore } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Fleet } from '../../shared/fleet.js';
import type { Host } from './hosts.js';

export const HostContext = createContext<Host | null>(null);

export function useHost(): Host {
  const host = use(HostContext);
  if (!host) throw new Error('This component needs a HostContext above it.');
  return host;
}

/** The fleet at this moment, for event handlers. */
export const fleetOf = (host: Host): Fleet => loaded(host.fleet.store.getState().state);

function loaded(fleet: Fleet | undefined): Fleet {
  if (!fleet) throw new Error('The fleet was read before its first snapshot.');
  return fleet;
}

/** Renders again only when the selection differs, compared one level deep. */
export function useFleet<Selection>(select: (fleet: Fleet) => Selection): Selection {
  return useStore(
    useHost().fleet.store,
    useShallow(({ state }) => select(loaded(state))),
  );
}

export const useIsLinked = (): boolean =>
  useStore(useHost().fleet.store, ({ fault }) => fault === null);

/** One reading of both copies, so that the host's echo of a key press renders nothing. */
export function useDraft(key: string): [text: string, type: (text: string) => void] {
  const host = useHost();
  const { drafts } = host;
  const read = () => drafts.typed.getState()[key] ?? fleetOf(host).drafts[key] ?? '';
  useSyncExternalStore(host.fleet.store.subscribe, read);
  return [useSyncExternalStore(drafts.typed.subscribe, read), (text) => drafts.type(key, text)];
}
