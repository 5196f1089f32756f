import type { OpenFleet } from '../../fleet/fleet.js';
import { viewCommands } from '../../workspace/project-commands.js';
import { api } from './api.js';

const route = api.projects;

export const projectsRoutes = ({ projects, setup: { project }, workspaces }: OpenFleet) => ({
  inspect: route.inspect.handler(({ input }) => projects.inspect(input.path)),
  trust: route.trust.handler(({ input }) => projects.trust(input.path)),
  refresh: route.refresh.handler(() => projects.refresh()),
  forget: route.forget.handler(({ input }) => project.forget(input.id)),
  commands: route.commands.handler(({ input }) => viewCommands(projects.get(input.id))),
  confirm: route.confirm.handler(({ input }) => project.confirm(input.id, input.commands)),
  configure: route.configure.handler(({ input: { id, ...rest } }) => project.configure(id, rest)),
  packageCaches: route.packageCaches.handler(({ input }) => project.packageCaches(input.id)),
  startingChoices: route.startingChoices.handler(({ input }) =>
    workspaces.startingChoices(projects.get(input.id)),
  ),
});
