import type { ReactNode } from "react";
import type { Diagram } from "../../lab/session";

const stageKey = (stage: Diagram[number]): string => stage.map(({ title, detail }) => title + detail).join();

/** The model from left to right. The blocks of one stage run side by side. */
export function DiagramBlocks({ diagram }: { diagram: Diagram }): ReactNode {
  return (
    <ol className="diagram">
      {diagram.map((stage) => (
        <li key={stageKey(stage)}>
          {stage.map(({ title, detail }) => (
            <div key={title + detail}>
              <b>{title}</b>
              <small>{detail}</small>
            </div>
          ))}
        </li>
      ))}
    </ol>
  );
}

/** Only its shape, small enough for a card. */
export function DiagramSketch({ diagram }: { diagram: Diagram }): ReactNode {
  return (
    <span className="sketch" aria-hidden="true">
      {diagram.map((stage) => (
        <span key={stageKey(stage)}>
          {stage.map(({ title, detail }) => (
            <i key={title + detail} />
          ))}
        </span>
      ))}
    </span>
  );
}
