import type { ReactNode } from "react";
import type { KeptCheckpoint } from "../../../lab/session/encoders";
import { fileSize } from "../../common/format";
import { useLatest } from "../../common/use-latest";
import { part } from "../../state/parts";
import { forget, useShelfVersion } from "./actions";

const ask = (): Promise<KeptCheckpoint[]> => part("encoders").kept();

export function KeptCheckpoints({ onChoose }: { onChoose(name: string): void }): ReactNode {
  const kept = useLatest(useShelfVersion(), ask)?.value ?? [];
  if (kept.length === 0) return null;
  return (
    <details className="kept-checkpoints">
      <summary>
        Checkpoints on this device <small>({fileSize(kept.reduce((sum, { bytes }) => sum + bytes, 0))})</small>
      </summary>
      <ul>
        {kept.map(({ name, bytes }) => (
          <li key={name}>
            <span>
              {name} <small>{fileSize(bytes)}</small>
            </span>
            <button type="button" className="link" aria-label={`Choose ${name}`} onClick={() => onChoose(name)}>
              Choose
            </button>
            <button type="button" className="link" aria-label={`Remove ${name}`} onClick={() => forget(name)}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <small>A trained model holds all that it needs, so removing these breaks none.</small>
    </details>
  );
}
