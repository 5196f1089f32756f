import {
  Check,
  CircleDashed,
  Clock,
  History,
  type LucideIcon,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { CheckState, CheckStatus } from '../../shared/check.js';

const ICONS: Record<CheckStatus, { icon: LucideIcon; color: string }> = {
  unchecked: { icon: CircleDashed, color: 'text-dim' },
  waiting: { icon: Clock, color: 'text-dim' },
  running: { icon: CircleDashed, color: 'text-accent' },
  passed: { icon: Check, color: 'text-ok' },
  failed: { icon: X, color: 'text-bad' },
  stale: { icon: History, color: 'text-dim' },
  blocked: { icon: TriangleAlert, color: 'text-bad' },
};

export function CheckIcon({ check }: { check: CheckState | null }) {
  const { icon: Icon, color } = ICONS[check?.status ?? 'unchecked'];
  return <Icon className={`shrink-0 ${color}`} />;
}
