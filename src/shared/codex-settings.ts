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

export interface McpServer {
  name: string;
  status: 'ready' | 'needs-sign-in' | 'failed' | 'disabled';
  /** Why it failed. */
  fault: string | null;
  /** Where it is, with no path or credentials. Null for a program on this machine. */
  origin: string | null;
  isSignedIn: boolean;
  tools: string[];
}

export interface CodexBinary {
  path: string;
  version: string | null;
}
