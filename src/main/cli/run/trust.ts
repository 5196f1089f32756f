import type { Api } from '../../../shared/contract.js';
import type { Commands, Folder } from '../../../shared/project.js';
import { COMMAND_NAMES } from '../../../shared/setup.js';
import { UsageError } from '../exit.js';
import { canAsk, confirm } from '../terminal/dialogue.js';
import { tell } from '../terminal/output.js';
import { exact, indent } from '../terminal/text.js';

const listOf = (commands: Commands) =>
  [
    ...COMMAND_NAMES.flatMap((name) => (commands[name] ? `${name}: ${commands[name]}` : [])),
    ...commands.copy.map((pattern) => `copy: ${pattern}`),
  ].join('\n');

async function requireYes(facts: string, question: string, refusal: string) {
  if (canAsk()) {
    tell(facts);
    if (await confirm(question)) return;
  }
  throw new UsageError(refusal);
}

async function trustFolder(api: Api, path: string, hasFlag: boolean): Promise<string> {
  if (!hasFlag) {
    await requireYes(
      `${exact(path)} is new to Weft. Its git hooks and Codex configuration can run commands as you.`,
      'Trust this folder?',
      `${path} is not trusted yet. Pass --trust if you trust what is in it.`,
    );
  }
  return (await api.projects.trust({ path })).id;
}

/** The folder's project, once the user has agreed to it and to the commands in its weft.json. */
export async function trustedProject(
  api: Api,
  folder: Folder & { projectId: string | null },
  { trust = false, worktree }: { trust?: boolean; worktree: boolean },
): Promise<string> {
  const id = folder.projectId ?? (await trustFolder(api, folder.path, trust));
  // Only a worktree is set up.
  if (!worktree && !trust) return id;
  const { commands, unconfirmed, fault } = await api.projects.commands({ id });
  if (fault !== null) throw new Error(fault);
  if (unconfirmed.length === 0) return id;
  if (!trust) {
    await requireYes(
      `weft.json has commands that Weft would run for you:\n${indent(exact(listOf(commands)))}`,
      'Confirm them?',
      `weft.json has commands that you have not confirmed: ${unconfirmed.join(', ')}. Read it, then pass --trust.`,
    );
  }
  await api.projects.confirm({ id, commands });
  return id;
}
