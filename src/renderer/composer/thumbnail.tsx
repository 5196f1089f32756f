import { ImageOff } from 'lucide-react';
import { useHost } from '../host/use-host.js';
import { useObjectUrl } from '../ui/use-object-url.js';

const FRAME = 'size-10 shrink-0 rounded-md border bg-well';

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

export function Thumbnail({ name }: { name: string }) {
  const { api } = useHost();
  const { url, fault } = useObjectUrl(
    name,
    async () => new Blob([bytesOf((await api.composer.image({ name })).base64)]),
  );

  if (url) return <img src={url} alt="Attachment" className={`${FRAME} object-cover`} />;
  return (
    <span className={`${FRAME} grid place-items-center text-dim`}>
      {fault && <ImageOff aria-label="Missing attachment" />}
    </span>
  );
}
