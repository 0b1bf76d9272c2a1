import type { ReactNode } from "react";

interface Props {
  label: string;
  /** The first names the rows, and the others hold numbers. */
  columns: string[];
  children: ReactNode;
}

export function FigureTable({ label, columns, children }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="scroll speed-scroll" tabIndex={0}>
      <table className="table speeds" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={column} scope="col" className={index > 0 ? "number" : undefined}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
