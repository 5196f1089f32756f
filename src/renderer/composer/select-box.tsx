import { memo } from 'react';
import { toggleSelected, useSelection } from './selection.js';

const OUT_OF_THE_WAY = 'opacity-0 group-hover/header:opacity-100 focus-within:opacity-100';

/** Shows while its header is pointed at, and on every tile once any is selected. */
export const SelectBox = memo(function SelectBox({ agentId: id }: { agentId: string }) {
  const isChecked = useSelection(({ ids }) => ids.includes(id));
  const isSelecting = useSelection(({ ids }) => ids.length > 0);
  return (
    <label
      title="Select"
      className={`grid size-6 shrink-0 place-items-center ${isSelecting ? '' : OUT_OF_THE_WAY}`}
    >
      <input
        type="checkbox"
        aria-label="Select"
        checked={isChecked}
        onChange={() => toggleSelected(id)}
      />
    </label>
  );
});
