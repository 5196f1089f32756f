import type { ComponentProps } from 'react';

/** An area that scrolls, and that the keyboard can reach in order to scroll it. */
export function Scroller({
  label,
  className,
  ...props
}: ComponentProps<'div'> & { label: string }) {
  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- it holds no form controls
      role="group"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- arrow keys scroll it
      tabIndex={0}
      aria-label={label}
      className={`overflow-auto -outline-offset-2 ${className}`}
      {...props}
    />
  );
}
