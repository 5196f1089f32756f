import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

const route = api.run;

export const runRoutes = ({ runs }: OpenFleet) => ({
  start: route.start.handler(({ input }) => runs.start(input.id)),
  end: route.end.handler(({ input }) => runs.runOf(input.id).end()),
  watchOutput: route.watchOutput.handler(({ input, signal }) =>
    runs.runOf(input.id).output.watch(signal),
  ),
  terminal: {
    open: route.terminal.open.handler(async ({ input: { id, ...size } }) => ({
      shellId: (await runs.openTerminal(id, size)).id,
    })),
    read: route.terminal.read.handler(({ input, signal }) =>
      runs.terminal(input).output.read(input.from, signal),
    ),
    write: route.terminal.write.handler(({ input }) => runs.terminal(input).write(input.text)),
    resize: route.terminal.resize.handler(({ input }) => runs.terminal(input).resize(input)),
    close: route.terminal.close.handler(({ input }) => runs.closeTerminal(input.id)),
  },
  openInEditor: route.openInEditor.handler(({ input }) =>
    runs.openInEditor(input.id, input.path, input.line),
  ),
});
