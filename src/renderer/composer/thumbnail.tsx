import { ImageOff } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useHost } from '../host/use-host.js';

const FRAME = 'size-10 shrink-0 rounded-md border bg-well';

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

export function Thumbnail({ name }: { name: string }) {
  const { api } = useHost();
  const [url, setUrl] = useState<string | null>();

  useEffect(() => {
    const loading = api.composer.image({ name }).then(
      ({ base64 }) => URL.createObjectURL(new Blob([bytesOf(base64)])),
      () => null,
    );
    void loading.then(setUrl);
    return () => void loading.then((made) => made && URL.revokeObjectURL(made));
  }, [api, name]);

  if (url) return <img src={url} alt="Attachment" className={`${FRAME} object-cover`} />;
  return (
    <span className={`${FRAME} grid place-items-center text-dim`}>
      {url === null && <ImageOff aria-label="Missing attachment" />}
    </span>
  );
}
