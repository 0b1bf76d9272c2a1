import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  title: string;
  lead: ReactNode;
  /** The step's buttons. */
  children?: ReactNode;
}

/** It takes the focus when its step opens, so the keyboard and screen readers start from the top of it. */
export function StepHeading({ title, lead, children }: Props): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <header className="step-heading">
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <p>{lead}</p>
      </div>
      <div className="buttons">{children}</div>
    </header>
  );
}
