import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { reportRefusal } from '../app/refusals.js';
import { IconButton } from '../ui/button.js';

/** Sits in the corner of a positioned `group/code`, and shows when that is pointed at. */
export function CopyButton({ label, text }: { label: string; text: string }) {
  const [isCopied, setCopied] = useState(false);
  const copy = () => reportRefusal(navigator.clipboard.writeText(text).then(() => setCopied(true)));
  const forget = () => setCopied(false);
  return (
    <span className="absolute top-0.5 right-0.5 rounded-md bg-well opacity-0 group-hover/code:opacity-100 focus-within:opacity-100">
      <IconButton
        icon={isCopied ? Check : Copy}
        label={isCopied ? 'Copied' : label}
        onClick={copy}
        onBlur={forget}
        onPointerLeave={forget}
      />
    </span>
  );
}
