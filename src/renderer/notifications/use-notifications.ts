import { useEffect } from 'react';
import { Notifier, type Signals } from '../../shared/notifier.js';
import { markedWith } from '../../shared/remote.js';
import { anyFleet } from '../host/hosts.js';
import { everyOpenAgent, goToAgent, hostOfAgent } from '../hosts/on-wall.js';
import { isLooking, onLookingChange } from './looking.js';

const BROWSER: Signals = {
  notify(agent, body) {
    if (!('Notification' in window) || Notification.permission !== 'granted') return undefined;
    const { remoteName } = hostOfAgent(agent.id);
    const { title } = remoteName === null ? agent : markedWith(remoteName, agent);
    // The tag keeps two tabs from telling the same news twice.
    const notification = new Notification(title, { body, tag: agent.id });
    notification.addEventListener('click', () => {
      window.focus();
      goToAgent(agent);
    });
    return notification;
  },
  setBadge(count) {
    document.title = count > 0 ? `(${count}) Weft` : 'Weft';
  },
};

/** For a browser. The desktop app has to notify with no window too, so it does that itself. */
export function useNotifications(): void {
  useEffect(() => {
    if (window.weft) return undefined;
    const notifier = new Notifier(BROWSER);
    const update = () => notifier.update(everyOpenAgent(), isLooking());
    update();
    const stops = [anyFleet.subscribe(update), onLookingChange(update)];
    return () => {
      stops.forEach((stop) => stop());
      notifier.update([], true);
    };
  }, []);
}
