import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../../shared/errors.js';
import type { Project } from '../../../shared/project.js';
import { runProjectCommand } from '../../workspace/project-command.js';
import { viewCommands } from '../../workspace/project-commands.js';
import type { ManagedAgent } from '../agent.js';
import type { Setup } from '../setup/setup.js';

const LIMIT_MINUTES = 2;
const TOLD_LENGTH = 1000;

const failure = (reason: string) => `Teardown failed, so nothing was removed. ${reason}`.trim();

/** A proposal is only Weft's guess, and never runs. */
export async function teardownOf(project: Project): Promise<string | null> {
  const { source, commands, fault } = await viewCommands(project);
  if (fault !== null) return project.confirmed?.commands.teardown ?? null;
  return (source !== 'proposal' && commands.teardown) || null;
}

/** Says why the project's teardown failed, if it did. */
export async function tearDown(agent: ManagedAgent, setup: Setup) {
  const { projectId, workspace } = agent.state.facts;
  const timeout = AbortSignal.timeout(LIMIT_MINUTES * 60_000);
  try {
    const { teardown } = await setup.commandsOf(projectId);
    if (!teardown) return null;
    const { exitCode, output } = await runProjectCommand(teardown, {
      cwd: workspace.cwd,
      env: await setup.environmentOf(agent),
      signal: timeout,
      maxOutputLength: TOLD_LENGTH,
    });
    if (exitCode === 0) return null;
    const ending = exitCode === null ? 'was killed' : `exited with code ${exitCode}`;
    return failure(`It ${ending}.\n${stripVTControlCharacters(output)}`);
  } catch (error) {
    return failure(timeout.aborted ? `It took over ${LIMIT_MINUTES} minutes.` : messageOf(error));
  }
}
