import { HardDrive, X } from 'lucide-react';
import { useState } from 'react';
import type { LowDisk } from '../../shared/removal.js';
import { openDialog } from '../app/view.js';
import { useLatest } from '../host/use-latest.js';
import { Banner } from '../ui/banner.js';
import { Button, IconButton } from '../ui/button.js';
import { DiskDialog } from './disk-dialog.js';
import { RemoveLandedDialog } from './remove-landed-dialog.js';
import { sizeOf } from './size.js';

export function DiskBanner() {
  const low = useLatest<LowDisk>((api, signal) => api.removal.watchDisk(undefined, { signal }));
  const [dismissedAt, setDismissedAt] = useState(Infinity);
  // A dismissed warning returns once half of what was left has gone too.
  if (!low || low.freeBytes >= dismissedAt / 2) return null;
  return (
    <Banner
      icon={HardDrive}
      role="alert"
      message={`Only ${sizeOf(low.freeBytes)} is free on the disk that holds the worktrees.`}
    >
      <Button onClick={() => openDialog(<DiskDialog />)}>Disk use</Button>
      <Button onClick={() => openDialog(<RemoveLandedDialog />)}>Remove landed</Button>
      <IconButton icon={X} label="Dismiss" onClick={() => setDismissedAt(low.freeBytes)} />
    </Banner>
  );
}
