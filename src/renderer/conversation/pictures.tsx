import { use, useRef, useState } from 'react';
import { useHost } from '../host/use-host.js';
import { AgentId } from '../markdown/file-link.js';
import { useObjectUrl } from '../ui/use-object-url.js';
import { useIsNear } from './use-is-near.js';

/** The height is fixed before the file arrives, so that nothing moves when it does. */
function Picture({ id, path }: { id: string; path: string }) {
  const { api } = useHost();
  const ref = useRef<HTMLButtonElement>(null);
  const wasSeen = useIsNear(ref, { once: true });
  const { url, fault } = useObjectUrl(wasSeen ? path : null, () =>
    api.timeline.image({ id, path }),
  );
  const [isDamaged, setDamaged] = useState(false);
  const [isLarge, setLarge] = useState(false);
  const name = path.split(/[/\\]/).at(-1);

  const problem = isDamaged ? 'The image is damaged.' : fault;
  if (problem) return <p className="text-xs text-dim">{`${name}: ${problem}`}</p>;
  return (
    <button
      ref={ref}
      type="button"
      aria-label={`Image ${name}`}
      aria-expanded={isLarge}
      title={path}
      className={`min-w-24 overflow-hidden rounded-md border bg-well ${isLarge ? 'min-h-24 cursor-zoom-out' : 'h-24 cursor-zoom-in'}`}
      onClick={() => setLarge(!isLarge)}
    >
      {url && (
        <img
          src={url}
          alt=""
          className={`mx-auto object-scale-down ${isLarge ? '' : 'h-full'}`}
          onError={() => setDamaged(true)}
        />
      )}
    </button>
  );
}

export function Pictures({ paths, className }: { paths: string[]; className: string }) {
  const id = use(AgentId);
  if (paths.length === 0) return null;
  return (
    <div className={`my-1 flex flex-wrap gap-1.5 ${className}`}>
      {paths.map((path, at) =>
        id === undefined ? (
          <p key={at} className="text-xs text-dim">
            Image: {path}
          </p>
        ) : (
          <Picture key={at} id={id} path={path} />
        ),
      )}
    </div>
  );
}
