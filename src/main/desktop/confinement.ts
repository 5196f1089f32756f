import { type Session, shell, type WebContents } from 'electron';
import { isOwnPage } from './page.js';

function openOutside(link: string) {
  if (!URL.canParse(link)) return;
  const { protocol, href } = new URL(link);
  if (protocol === 'https:' || protocol === 'http:') shell.openExternal(href).catch(console.error);
}

/** The page can reload, but goes nowhere else and opens no window. Web links go to the browser. */
export function confinePage(contents: WebContents): void {
  contents.on('will-navigate', (event) => {
    if (isOwnPage(event.url)) return;
    event.preventDefault();
    openOutside(event.url);
  });
  contents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });
}

/** Copy buttons need this one, and it reads nothing. */
const isGranted = (permission: string) => permission === 'clipboard-sanitized-write';

export function denyPermissions(session: Session): void {
  session.setPermissionCheckHandler((_contents, permission) => isGranted(permission));
  session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(isGranted(permission)),
  );
  // It would fetch its dictionaries from Google.
  session.setSpellCheckerEnabled(false);
}
