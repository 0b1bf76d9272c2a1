import { type ReactNode, useRef } from "react";
import { openFiles } from "../state/data-actions";

interface Props {
  className?: string;
  /** Limits the picker to one file, with one of these endings. */
  accept?: string;
  disabled?: boolean;
  /** By default they are opened as data or as a model. */
  onFiles?(files: File[]): void;
  children: string;
}

export function FileButton({ className, accept, disabled, onFiles = openFiles, children }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={!accept}
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // Choosing the same file again, once it is mended, must count as a change.
          target.value = "";
        }}
      />
    </>
  );
}
