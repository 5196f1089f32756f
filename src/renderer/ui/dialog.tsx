import { Dialog as Base } from '@base-ui/react/dialog';
import type { ReactNode } from 'react';
import { useView } from '../app/view.js';
import { HostMark } from '../hosts/host-mark.js';
import { Button } from './button.js';
import { ErrorText } from './error-text.js';
import { useAction } from './use-action.js';

interface DialogProps {
  title: string;
  /** Without it there is nothing to do but close. */
  submitLabel?: string;
  /** A refusal is shown in the dialog, which stays open with everything typed. */
  onSubmit?: () => Promise<unknown>;
  canSubmit?: boolean;
  /** Shown until `onSubmit` has settled. */
  pendingText?: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

interface ModalProps {
  /** The size and layout of the box. */
  className: string;
  onClose: () => void;
  children: ReactNode;
}

/** A tile that is shown as the dialog closes keeps the keyboard. */
const returnsFocus = () =>
  !useView.getState().wantsFocus && !document.activeElement?.closest('article');

/** A box over the app, open for as long as it is mounted. It needs a `ModalTitle` inside. */
export function Modal({ className, onClose, children }: ModalProps) {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-shade" />
        <Base.Popup
          finalFocus={returnsFocus}
          className={`fixed inset-x-4 top-(--top) mx-auto max-h-[calc(100dvh-var(--top)-1.5rem)] [--top:max(1.5rem,20vh-6rem)] rounded-xl border bg-tile shadow-2xl outline-none ${className}`}
        >
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

export function ModalTitle({ children }: { children: string }) {
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <Base.Title className="text-[15px] font-semibold">{children}</Base.Title>
      <HostMark />
    </div>
  );
}

/** A modal form, open for as long as it is mounted. */
export function Dialog(props: DialogProps) {
  const { title, submitLabel, onSubmit, onClose, wide, children } = props;
  const { canSubmit = true, pendingText = 'One moment…' } = props;
  const { run, isPending, error } = useAction();
  const isReady = canSubmit && !isPending;
  return (
    <Modal className={`flex ${wide ? 'max-w-3xl' : 'max-w-xl'}`} onClose={onClose}>
      <form
        className="flex flex-1 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady && onSubmit) run(onSubmit);
        }}
      >
        <div className="grid gap-4 overflow-y-auto px-5 pt-5 pb-4">
          <ModalTitle>{title}</ModalTitle>
          {children}
        </div>
        <div className="grid shrink-0 gap-4 border-t px-5 py-3">
          <div className="max-h-32 overflow-y-auto empty:hidden">
            <ErrorText>{error}</ErrorText>
          </div>
          <div className="flex items-center justify-end gap-2">
            {isPending && <output className="flex-1 text-dim unless-brief">{pendingText}</output>}
            <Button onClick={onClose}>{submitLabel ? 'Cancel' : 'Close'}</Button>
            {submitLabel && (
              <Button type="submit" tone="primary" aria-disabled={!isReady}>
                {submitLabel}
              </Button>
            )}
          </div>
        </div>
      </form>
    </Modal>
  );
}
