import { onDemand } from '../ui/on-demand.js';

export const SettingsDialog = onDemand(() => import('./settings-form.js'));
