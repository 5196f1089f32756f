import { create } from 'zustand';
import type { FleetAction } from '../app/action.js';

/** A browser has to ask first. The desktop app notifies from its main process. */
export const usePermission = create(() => ({
  canAsk: !window.weft && 'Notification' in window && Notification.permission === 'default',
}));

export const ALLOW_NOTIFICATIONS: FleetAction = {
  label: 'Turn on notifications',
  isOffered: () => usePermission.getState().canAsk,
  async run() {
    usePermission.setState({ canAsk: (await Notification.requestPermission()) === 'default' });
  },
};
