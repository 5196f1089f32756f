import { readMcpServers, signInToMcp } from '../../fleet/codex-settings/mcp-servers.js';
import { readSkills, switchSkill } from '../../fleet/codex-settings/skills.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { api, withRefusals } from './api.js';

const route = api.codexSettings;

export const codexSettingsRoutes = ({ pool, projects }: OpenFleet) => ({
  binary: route.binary.handler(async () => {
    const path = pool.executable;
    return { path, version: await pool.versionOf(path) };
  }),
  mcpServers: route.mcpServers.handler(({ signal }) => readMcpServers(pool, signal)),
  signInToMcp: route.signInToMcp.handler(({ input, signal }) =>
    withRefusals(signInToMcp(pool, input.name, signal)),
  ),
  skills: route.skills.handler(({ input }) => readSkills({ pool, projects }, input.projectId)),
  enableSkill: route.enableSkill.handler(({ input }) => switchSkill({ pool, projects }, input)),
});
