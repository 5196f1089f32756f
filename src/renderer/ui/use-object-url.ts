import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../shared/errors.js';

interface Loaded {
  url?: string;
  fault?: string;
}

/** Loads a file once for each `key`, and not for a null one. Its address ends with the caller. */
export function useObjectUrl(key: string | null, load: () => Promise<Blob>): Loaded {
  const [loaded, setLoaded] = useState<Loaded>({});
  const request = useEffectEvent(load);

  useEffect(() => {
    if (key === null) return;
    const loading = request().then(
      (blob): Loaded => ({ url: URL.createObjectURL(blob) }),
      (error: unknown): Loaded => ({ fault: messageOf(error) }),
    );
    void loading.then(setLoaded);
    return () => void loading.then(({ url }) => url && URL.revokeObjectURL(url));
  }, [key]);

  return loaded;
}
