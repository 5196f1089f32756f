import type { Prompt } from '../../shared/agent.js';
import type { Project } from '../../shared/project.js';
import type { Item } from '../../shared/timeline.js';
import type { ManagedAgent } from './agent.js';

/** How something that is not about turns, such as set-up or review, takes part in an agent's life. */
export interface Feature {
  /** For each agent that is created or loaded, before it starts anything. Keep it quick. */
  adopt?(agent: ManagedAgent): Promise<void> | void;
  /** Before each turn, one feature after another. A rejection fails the agent and keeps the prompt. */
  prepare?(agent: ManagedAgent, signal: AbortSignal): Promise<void>;
  /** After `prepare`, while the session opens. The turn waits for it, and fails with it. */
  beforeTurn?(agent: ManagedAgent, prompt: Prompt): Promise<void>;
  /** Codex has begun a turn, perhaps by itself and so with no `beforeTurn`. */
  turnStarted?(agent: ManagedAgent, turnId: string): void;
  /** A command or an edit has begun. */
  beforeStep?(agent: ManagedAgent, step: Item): void;
  /** A command or an edit has ended, so files may have changed. */
  afterStep?(agent: ManagedAgent, step: Item): void;
  /** The agent has come to rest, in whatever way. Its next `prepare` may follow at once. */
  afterTurn?(agent: ManagedAgent): void;
  /** The user has stopped the agent, which may have been at rest. */
  stop?(agent: ManagedAgent): Promise<void>;
  /** A project's settings or confirmed commands may have changed. */
  projectsChanged?(): void;
  /** The user has forgotten a project, which had no open agent. */
  forgetProject?(project: Project): Promise<void>;
  /** The agent's folder was deleted by hand, and the user wants it back. Called at rest. */
  recoverWorkspace?(agent: ManagedAgent): Promise<void>;
  /** The user has closed or removed the agent, so nothing of it should go on running. */
  release?(agent: ManagedAgent): Promise<void>;
  /** Whether something of its own is under way, which a host with no client must stay for. */
  hasWork?(): boolean;
  /** The host is quitting, and every turn has ended. */
  close?(): Promise<void>;
}
