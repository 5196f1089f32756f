import type { Target } from './targets.js';

export const useThreads = (_query: string): { targets: Target[]; note: string | null } => ({
  targets: [],
  note: null,
});
