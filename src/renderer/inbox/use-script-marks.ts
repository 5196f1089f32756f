import type { Group } from '../asks/groups.js';

export type Mark = string[] | 'checking' | 'unknown';

export const useScriptMarks = (group: Group): Mark[] => group.map(() => 'unknown');
