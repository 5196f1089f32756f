import { createContext, type ReactNode, use, useMemo, useState } from 'react';

/** By item, and then by the part of it, such as one file of an edit. An absent item is untouched. */
type Choices = Record<string, Record<string, boolean> | undefined>;

const WHOLE = '';

const Folds = createContext<{
  choices: Choices;
  foundId?: string;
  choose: (more: Choices) => void;
}>({ choices: {}, choose: () => {} });

export interface Fold {
  isOpen: boolean;
  /** Find is showing a match in it, so nothing may be held back. */
  isFound: boolean;
  toggle: () => void;
}

/** Remembers what is unfolded in a turn, so that a row stays open when a run forms around it. */
export function Unfolding({ foundId, children }: { foundId?: string; children: ReactNode }) {
  const [choices, setChoices] = useState<Choices>({});
  const [opened, setOpened] = useState<string>();
  if (foundId !== opened) {
    setOpened(foundId);
    if (foundId) setChoices({ ...choices, [foundId]: { [WHOLE]: true } });
  }
  const folds = useMemo(
    () => ({ choices, foundId, choose: (more: Choices) => setChoices({ ...choices, ...more }) }),
    [choices, foundId],
  );
  return <Folds value={folds}>{children}</Folds>;
}

export function useFold(itemId: string, part = WHOLE): Fold {
  const { choices, foundId, choose } = use(Folds);
  const parts = choices[itemId];
  const isOpen = (parts?.[`/${part}`] ?? parts?.[WHOLE]) === true;
  const toggle = () => choose({ [itemId]: { ...parts, [`/${part}`]: !isOpen } });
  return { isOpen, isFound: itemId === foundId, toggle };
}

/** A run is open once any of its items has been touched. */
export function useRunFold(itemIds: string[]): Fold {
  const { choices, choose } = use(Folds);
  const isOpen = itemIds.some((id) => choices[id]);
  const toggle = () =>
    choose(Object.fromEntries(itemIds.map((id) => [id, isOpen ? undefined : {}])));
  return { isOpen, isFound: false, toggle };
}
