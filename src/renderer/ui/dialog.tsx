import { Dialog as Base } from '@base-ui/react/dialog';
import type { ReactNode } from 'react';
import { useView } from '../app/view.js';
import { HostMark } from '../hosts/host-mark.js';
import { Button } from './button.js';
import { ErrorText } from './error-text.js';
import { useAction } from './use-action.js';

interface DialogProps {
  title: string;
  submitLabel: string;
  /** A refusal is shown in the dialog, which stays open with everything typed. */
  onSubmit: () => Promise<unknown>;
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
          className={`fixed inset-x-4 top-[10vh] mx-auto max-h-[85vh] rounded-xl border bg-tile shadow-2xl outline-none ${className}`}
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
export function Dialog({ title, submitLabel, onSubmit, onClose, wide, children }: DialogProps) {
  const { run, isPending, error } = useAction();
  return (
    <Modal className={`flex ${wide ? 'max-w-3xl' : 'max-w-xl'}`} onClose={onClose}>
      <form
        className="flex flex-1 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) run(onSubmit);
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
          <div className="flex justify-end gap-2">
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" tone="primary" aria-disabled={isPending}>
              {submitLabel}
            </Button>
          </div>
        </div>
      </form>
    </Modal>
  );
}
