import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { useLibrary } from "../library/store";
import { ReadyOffer } from "../train-step/encoders/ready-offer";
import { Example } from "./example";
import { Intake } from "./intake";
import "./start.css";

const RecentWork = lazy(() => import("../library/recent-work"));

export function StartScreen(): ReactNode {
  const items = useLibrary(({ listing }) => listing?.items);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // On arrival the focus stays where the browser puts it; after Back it follows, as on every step.
    if (navigator.userActivation.hasBeenActive) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div className="start">
      <header>
        <h1 ref={heading} tabIndex={-1}>
          Teach a model to read your texts, then ask it why.
        </h1>
        <p>
          Bring a table of labelled reviews, posts or answers. The lab trains a classifier in this tab, tests it on
          texts it has never seen, and shows the words behind each answer.
        </p>
      </header>
      <Intake />
      <Suspense>{items && items.length > 0 && <RecentWork items={items} />}</Suspense>
      <Example />
      <div className="offer">
        <ReadyOffer />
      </div>
    </div>
  );
}
