import { X } from 'lucide-react';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { detach, useImages } from './message.js';
import { Thumbnail } from './thumbnail.js';

export function Attachments({ box }: { box: string }) {
  const host = useHost();
  const images = useImages(box);
  if (images.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="flex gap-1 overflow-x-auto px-2 pt-2">
      {images.map((name, at) => (
        <li key={name} className="flex shrink-0">
          <Thumbnail name={name} />
          <IconButton
            icon={X}
            label={`Remove attachment ${at + 1}`}
            onClick={() => detach(host, box, name)}
          />
        </li>
      ))}
    </ul>
  );
}
