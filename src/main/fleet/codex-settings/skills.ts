import type { SkillList } from '../../../shared/codex-settings.js';
import { enableSkill, listSkills } from '../../codex/skills.js';
import type { Services } from '../services.js';

type Sources = Pick<Services, 'pool' | 'projects'>;

export function readSkills({ pool, projects }: Sources, projectId?: string): Promise<SkillList> {
  const folder = projectId === undefined ? undefined : projects.get(projectId).path;
  return pool.read((rpc) => listSkills(rpc, folder));
}

/** Codex would write any path into its configuration, so only a listed skill is taken. */
export async function switchSkill(
  sources: Sources,
  { projectId, path, enabled }: { projectId?: string; path: string; enabled: boolean },
): Promise<void> {
  const find = async () =>
    (await readSkills(sources, projectId)).skills.find((each) => each.path === path);
  const skill = await find();
  if (!skill) throw new Error(`Codex has no skill at ${path}. It may have been moved or deleted.`);
  if (skill.enabled === enabled) return;
  await sources.pool.read((rpc) => enableSkill(rpc, skill, enabled));
  if ((await find())?.enabled === enabled) return;
  throw new Error(
    `Another rule in your Codex configuration decides on ${skill.name}. Look under skills.config there.`,
  );
}
