import type { ReactNode } from 'react';
import { webUrl } from '../text/web-url.js';

/** Opens outside the app. With any address but http(s) it is only text. */
export function ExternalLink({ href, children }: { href: string; children: ReactNode }) {
  const url = webUrl(href);
  if (!url) return <span title={href}>{children}</span>;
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
