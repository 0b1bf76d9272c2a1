import { lazy, type ReactNode, Suspense, useState } from "react";

const ReadyClassifier = lazy(() => import("./ready-classifier"));

/** Small enough for the first screen: the rest comes when it is opened. */
export function ReadyOffer(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="panel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Use a ready-made classifier, with no training</summary>
      <Suspense>{open && <ReadyClassifier />}</Suspense>
    </details>
  );
}
