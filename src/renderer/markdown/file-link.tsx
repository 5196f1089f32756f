import { createContext, type ReactNode, use } from 'react';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { openInEditor } from '../hosts/open-in-editor.js';
import type { FileReference } from './file-reference.js';

/** The agent whose conversation this is. A thread with none has no files to open or show. */
export const AgentId = createContext<string | undefined>(undefined);

export function useFileOpener(): ((file: FileReference) => void) | undefined {
  const host = useHost();
  const id = use(AgentId);
  if (id === undefined) return undefined;
  return ({ path, line }) => reportRefusal(openInEditor(host, { id, path, line }));
}

export function FileLink({ file, children }: { file: FileReference; children: ReactNode }) {
  const open = useFileOpener();
  if (!open) return children;
  return (
    <button
      type="button"
      title={`Open ${file.path} in the editor`}
      className="max-w-full cursor-pointer rounded-sm text-left text-accent underline decoration-accent/40 underline-offset-2 select-text hover:decoration-accent"
      onClick={() => open(file)}
    >
      {children}
    </button>
  );
}
