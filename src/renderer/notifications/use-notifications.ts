import { useEffect } from 'react';
import { openAgents } from '../../shared/attention.js';
import { Notifier, type Signals } from '../../shared/notifier.js';
import { showAgent } from '../app/view.js';
import { fleetOf, useHost } from '../host/use-host.js';
import { isLooking, onLookingChange } from './looking.js';

const BROWSER: Signals = {
  notify(agent, body) {
    if (!('Notification' in window) || Notification.permission !== 'granted') return undefined;
    // The tag keeps two tabs from telling the same news twice.
    const notification = new Notification(agent.title, { body, tag: agent.id });
    notification.addEventListener('click', () => {
      window.focus();
      showAgent(agent);
    });
    return notification;
  },
  setBadge(count) {
    document.title = count > 0 ? `(${count}) Weft` : 'Weft';
  },
};

/** For a browser. The desktop app has to notify with no window too, so it does that itself. */
export function useNotifications(): void {
  const host = useHost();
  useEffect(() => {
    if (window.weft) return undefined;
    const notifier = new Notifier(BROWSER);
    const update = () => notifier.update(openAgents(fleetOf(host)), isLooking());
    update();
    const stops = [host.fleet.store.subscribe(update), onLookingChange(update)];
    return () => {
      stops.forEach((stop) => stop());
      notifier.update([], true);
    };
  }, [host]);
}
