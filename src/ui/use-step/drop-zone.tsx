import { type DragEvent, type ReactNode, useState } from "react";
import "./score-file.css";

interface Props {
  isCompact: boolean;
  onFiles(files: File[]): void;
  children: ReactNode;
}

export function DropZone({ isCompact, onFiles, children }: Props): ReactNode {
  const [isOver, setOver] = useState(false);
  // Handled here, a drop is left alone by the window, which would open it as training data.
  function take(event: DragEvent, stays: boolean): void {
    event.preventDefault();
    setOver(stays);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same by keyboard
    <div
      className="score-zone"
      data-own-drop
      data-compact={isCompact || undefined}
      data-over={isOver || undefined}
      onDragOver={(event) => take(event, true)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        take(event, false);
        onFiles([...event.dataTransfer.files]);
      }}
    >
      {children}
    </div>
  );
}
