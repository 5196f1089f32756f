import { startDemo } from '../demo/demo.js';
import { openLandingFleet } from '../landing/landing-fleet.js';
import type { Core, CoreOptions } from './core.js';
import { createRouter } from './router.js';

/** The same core over a scripted model. Its agents start by themselves the first time. */
export async function openDemoCore({ home, runFolder, serveWeb }: CoreOptions): Promise<Core> {
  const demo = await startDemo(home);
  const fleet = await openLandingFleet({
    home,
    runFolder,
    env: { ...process.env, ...demo.env },
  }).catch(async (error: unknown) => {
    await demo.close();
    throw error;
  });
  fleet.summary.change({ demo: true });

  async function replay() {
    await Promise.all(fleet.agents.all().map((agent) => agent.close()));
    const { id: projectId, confirmed } = await fleet.projects.trust(demo.projectPath);
    // Only the demo's own commands. Any that the user has put in their place are asked about.
    if (!confirmed) await fleet.setup.project.confirm(projectId, demo.commands).catch(() => {});
    const baseBranch = await demo.untouchedBranch();
    const settings = { projectId, baseBranch, access: 'workspace-write', worktree: true } as const;
    await Promise.all(demo.tasks.map((task) => fleet.agents.create({ ...settings, ...task })));
  }

  if ((await fleet.agents.records()).length === 0) await replay().catch(fleet.summary.notify);
  return {
    router: createRouter(fleet, { serveWeb, replay }),
    hasWork: fleet.hasWork,
    async close() {
      await fleet.close();
      await demo.close();
    },
  };
}
