import type { Conflict } from '../../shared/forecast.js';
import { counted } from '../../shared/words.js';

export const namesOf = (conflicts: Conflict[]): string =>
  conflicts.map(({ name, files }) => `${name}: ${files.join(', ')}`).join('\n');

/** Whom an agent conflicts with, short enough for one line. */
export function Rivals({ conflicts: [first, ...others] }: { conflicts: Conflict[] }) {
  return (
    <>
      <bdi className="font-medium text-text">{first?.name}</bdi>
      {others.length > 0 && ` and ${counted(others.length, 'other')}`}
    </>
  );
}
