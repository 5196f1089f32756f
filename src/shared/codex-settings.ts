export interface Skill {
  name: string;
  description: string;
  /** Of its `SKILL.md`. */
  path: string;
  scope: 'user' | 'repo' | 'system' | 'admin';
  enabled: boolean;
}

export interface SkillList {
  skills: Skill[];
  /** Files that Codex could not read as a skill. */
  faults: { path: string; message: string }[];
}
