import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { HostMark } from '../hosts/host-mark.js';

interface BannerProps {
  icon: LucideIcon;
  role?: 'status' | 'alert';
  message: ReactNode;
  children?: ReactNode;
}

/** A message across the top of the wall, with its actions as children. */
export function Banner({ icon: Icon, role = 'status', message, children }: BannerProps) {
  return (
    <div
      role={role}
      className="mb-2 flex shrink-0 flex-wrap items-center gap-2 rounded-lg border bg-tile px-3 py-2"
    >
      <Icon className={role === 'alert' ? 'text-bad' : 'text-accent'} />
      <HostMark />
      <p className="max-h-24 grow basis-64 overflow-y-auto whitespace-pre-wrap">{message}</p>
      {children}
    </div>
  );
}
