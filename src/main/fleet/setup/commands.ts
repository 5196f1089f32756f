import { type Commands, NO_COMMANDS, type Project } from '../../../shared/project.js';
import { agentVariables } from '../../workspace/agent-variables.js';
import { viewCommands } from '../../workspace/project-commands.js';
import type { ManagedAgent } from '../agent.js';
import { ProblemError } from '../problems.js';
import type { Services } from '../services.js';

export async function confirmedCommands(project: Project): Promise<Commands> {
  const { source, commands, unconfirmed, fault } = await viewCommands(project);
  if (fault !== null) throw new Error(fault);
  if (unconfirmed.length === 0) return source === 'proposal' ? NO_COMMANDS : commands;
  const names = new Intl.ListFormat('en').format(unconfirmed.map((name) => `“${name}”`));
  const state = unconfirmed.length === 1 ? 'command is' : 'commands are';
  throw new ProblemError(
    'unconfirmed',
    `The ${names} ${state} new or changed in weft.json. Confirm that in the project’s settings.`,
  );
}

export async function commandEnvironment({ state }: ManagedAgent, { env, projects }: Services) {
  return { ...(await env), ...agentVariables(state.facts, projects.get(state.facts.projectId)) };
}
