import type { ReactNode } from "react";
import { Dialog, Heading, Modal } from "react-aria-components";

export interface Question {
  title: string;
  detail: string;
  action: string;
  run(): void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ question, onClose }: { question: Question; onClose(): void }): ReactNode {
  const agree = (): void => {
    onClose();
    question.run();
  };
  return (
    <Modal className="confirm panel" isOpen isDismissable onOpenChange={onClose}>
      <Dialog className="stack" role="alertdialog">
        <Heading slot="title">{question.title}</Heading>
        <p>{question.detail}</p>
        <div className="buttons">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="button" className="primary" onClick={agree}>
            {question.action}
          </button>
        </div>
      </Dialog>
    </Modal>
  );
}
