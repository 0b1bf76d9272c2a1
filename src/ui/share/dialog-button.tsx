import { type ReactNode, Suspense, useId, useRef, useState } from "react";
import "./share.css";

interface Props {
  label: string;
  className?: string;
  title: string;
  /** Rendered only while the dialog is open. */
  children: ReactNode;
}

export function DialogButton({ label, className, title, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const id = useId();
  function show(): void {
    setOpen(true);
    dialog.current?.showModal();
  }
  return (
    <>
      <button type="button" className={className} aria-haspopup="dialog" onClick={show}>
        {label}
      </button>
      <dialog ref={dialog} className="share-dialog" aria-labelledby={id} onClose={() => setOpen(false)}>
        <header>
          <h2 id={id}>{title}</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </header>
        <Suspense>{open && children}</Suspense>
      </dialog>
    </>
  );
}
