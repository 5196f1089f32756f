import { listSkills } from '../../codex/skills.js';
import type { Pool } from '../pool.js';

const MENTION = /(?<![\w$])\$([\p{L}\d][\p{L}\d_:-]*)/gu;

export async function usableSkills(pool: Pool, cwd: string) {
  const { skills } = await pool.read((rpc) => listSkills(rpc, cwd));
  return skills.filter(({ enabled }) => enabled);
}

/** The skills that `text` names as `$name`. Any other such word, like `$HOME`, is only text. */
export async function skillsNamedIn(text: string, pool: Pool, cwd: string) {
  const names = new Set(Array.from(text.matchAll(MENTION), ([, name]) => name?.replace(/:$/, '')));
  if (names.size === 0) return [];
  const skills = await usableSkills(pool, cwd);
  return [...names].flatMap((named) => skills.find(({ name }) => name === named) ?? []);
}
