import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

interface FailureProps {
  /** What did not happen, in the user's words. */
  title: string;
  cause: string;
  /** What to do next. */
  children: ReactNode;
}

/** Stands in the place of content that could not be had. */
export function Failure({ title, cause, children }: FailureProps) {
  return (
    <div className="grid grid-cols-[auto_1fr] justify-items-start gap-x-2 gap-y-2">
      <CircleAlert className="mt-0.75 text-bad" />
      <div role="alert" className="max-w-full">
        <p className="font-medium text-text">{title}</p>
        <p className="whitespace-pre-wrap text-dim">{cause}</p>
      </div>
      <div className="col-start-2">{children}</div>
    </div>
  );
}
