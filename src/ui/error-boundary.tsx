import { Component, type ReactNode } from "react";
import { downloadModel } from "./state/model-actions";
import { messageOf, useLab } from "./state/store";

/** A step that cannot be shown, as when its code fails to download, leaves the others and the model within reach. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { cause: string | null }> {
  override state: { cause: string | null } = { cause: null };

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.cause === null) return this.props.children;
    const { model } = useLab.getState();
    return (
      <div className="note" role="alert">
        <p>This part of the page could not be shown ({this.state.cause}). Check your connection, then reload.</p>
        {model && (
          <button type="button" onClick={() => downloadModel(model)}>
            Download your model first
          </button>
        )}
      </div>
    );
  }
}
