import type { Skill, SkillList } from '../../shared/codex-settings.js';
import type { Rpc } from './rpc.js';

/** The skills on disk for a thread in `cwd`, disabled ones too. Left out, only the user's own. */
export async function listSkills(rpc: Rpc, cwd?: string): Promise<SkillList> {
  const { data } = await rpc.request('skills/list', { cwds: cwd ? [cwd] : [], forceReload: true });
  const skills = data
    .flatMap((entry) => entry.skills)
    .map(({ name, path, scope, enabled, ...about }): Skill => {
      const short = about.interface?.shortDescription ?? about.shortDescription;
      return { name, path, scope, enabled, description: short ?? about.description };
    });
  return { skills, faults: data.flatMap((entry) => entry.errors) };
}

/** Has Codex write the choice into the user's configuration. */
export async function enableSkill(rpc: Rpc, skill: Skill, enabled: boolean): Promise<void> {
  const { name, path, scope } = skill;
  // A project's skill has another path in each worktree, so only its name reaches them all.
  const isByName = scope === 'repo';
  if (isByName) await rpc.request('skills/config/write', { name, enabled });
  // The Codex CLI may have turned it off by its path.
  if (!isByName || enabled) await rpc.request('skills/config/write', { path, enabled });
}
