import { IS_MAC } from './keys.js';

const MAC_SIGNS: Partial<Record<string, string>> = { Mod: '⌘', Shift: '⇧', Alt: '⌥', Ctrl: '⌃' };

/** `Mod+K` as this platform writes it. */
export const spellKeys = (keys = ''): string =>
  IS_MAC
    ? keys
        .replace('Mod+Shift', 'Shift+Mod')
        .replaceAll(/(\w+)\+/g, (whole, name: string) => MAC_SIGNS[name] ?? whole)
    : keys.replace('Mod', 'Ctrl');

/** The keys beside a control's words. They are no part of its name. */
export function KeyHint({ keys }: { keys: string | undefined }) {
  return (
    <span
      aria-hidden
      className="shrink-0 text-xs font-normal text-(--hint,var(--color-dim)) empty:hidden"
    >
      {spellKeys(keys)}
    </span>
  );
}
