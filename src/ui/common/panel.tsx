import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  /** One line, in plain words, on what this result means. */
  caption?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, caption, tools, children }: Props): ReactNode {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {tools}
        {caption && <p className="caption">{caption}</p>}
      </header>
      {children}
    </section>
  );
}
