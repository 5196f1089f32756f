import { onDemand } from '../ui/on-demand.js';

export const HistoryScreen = onDemand(() => import('./thread-browser.js'));
