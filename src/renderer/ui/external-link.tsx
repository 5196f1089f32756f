import { type ReactNode, use } from 'react';
import { HostContext } from '../host/use-host.js';
import { webUrl } from '../text/web-url.js';

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::(1|ffff:7f.*)?\])$/;

/** Opens outside the app. With any address but http(s) it is only text. */
export function ExternalLink({ href, children }: { href: string; children: ReactNode }) {
  const url = webUrl(href);
  const remoteName = use(HostContext)?.remoteName;
  if (!url) return <span title={href}>{children}</span>;
  // Followed from here, it would lead to whatever has that port on this machine.
  if (remoteName && LOOPBACK.test(new URL(url).hostname)) {
    return (
      <span title={`${url} is on ${remoteName}. Forward its port to open it here, as with ssh -L.`}>
        {children} on {remoteName}
      </span>
    );
  }
  return (
    <a
      href={url}
      title={url}
      target="_blank"
      rel="noreferrer"
      className="text-accent underline underline-offset-2"
    >
      {children}
    </a>
  );
}
