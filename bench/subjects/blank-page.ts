import { cpuShares, memoryOf } from '../measure/processes.js';
import { waitForQuiet, withBrowser } from './browser.js';

/** The floor: what the browser costs with nothing to show. */
export const measureBlankPage = (spans = 0, spanMs = 0) =>
  withBrowser(async ({ pids }) => {
    await waitForQuiet(pids);
    return { cpu: await cpuShares(pids, spans, spanMs), memory: await memoryOf(pids) };
  });
