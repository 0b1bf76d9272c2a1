import { expect, test } from "vitest";
import { renderTable } from "./table";

const table = {
  caption: "95% & up",
  columns: [{ title: "Model" }, { title: "F1", digits: 2 }, { title: "Gap", digits: 2 }],
  rows: [
    ["=cmd|\n<b>", { value: 0.8125, low: 0.7, high: 0.9 }, -0.25],
    ["[a_b] \\input{x}", { value: 0.5, low: 0.4, high: 0.6, spread: 0.03 }, null],
  ],
};

test("CSV gives each number a column, and keeps a formula as text", () => {
  expect(renderTable(table, "csv")).toBe(
    `Model,F1,F1 low,F1 high,F1 spread,Gap\n"'=cmd|\n<b>",0.8125,0.7,0.9,,-0.25\n[a_b] \\input{x},0.5,0.4,0.6,0.03,\n`,
  );
});

test("Markdown keeps a cell's marks as text", () => {
  expect(renderTable(table, "markdown").split("\n").slice(1, 4)).toEqual([
    "| --- | ---: | ---: |",
    String.raw`| =cmd\| \<b\> | 0.81 [0.70, 0.90] | -0.25 |`,
    String.raw`| \[a\_b\] \\input{x} | 0.50 ± 0.03 |  |`,
  ]);
});

test("LaTeX runs no command from a cell", () => {
  expect(renderTable(table, "latex").split("\n")).toEqual(
    expect.arrayContaining([
      String.raw`\caption{95\% \& up}`,
      String.raw`=cmd\textbar{} \textless{}b\textgreater{} & 0.81 [0.70, 0.90] & -0.25 \\`,
      String.raw`{[}a\_b] \textbackslash{}input\{x\} & 0.50 $\pm$ 0.03 &  \\`,
    ]),
  );
});

test("a LaTeX table too wide for a page goes on underneath, with every column once and the rows named again", () => {
  const titles = ["A", "B", "C", "D", "E"];
  const columns = [{ title: "Model" }, ...titles.map((title) => ({ title, digits: 3 }))];
  const rows = [["Linear baseline", ...titles.map(() => ({ value: 0.8, low: 0.7, high: 0.9 }))]];
  const lines = renderTable({ caption: "", columns, rows }, "latex").split("\n");
  expect(lines.filter((line) => line.startsWith("Model"))).toEqual([
    String.raw`Model & A & B & C \\`,
    String.raw`Model & D & E \\`,
  ]);
  expect(lines.filter((line) => line.startsWith("Linear baseline & 0.800"))).toHaveLength(2);
});

test.each([20, 120])("a LaTeX table of %i rows is split into floats that fit a page, and loses no row", (rowCount) => {
  const columns = [{ title: "Change" }, ...["A", "B", "C", "D", "E", "F", "G"].map((title) => ({ title, digits: 3 }))];
  const rows = Array.from({ length: rowCount }, (_, row) => [
    `row ${row}`,
    ...Array(7).fill({ value: 0.8, low: 0.7, high: 0.9 }),
  ]);
  const latex = renderTable({ caption: "", columns, rows }, "latex");
  // An article's 550 points hold 57 lines of this size.
  for (const float of latex.split("\\end{table}")) expect(float.split("\\\\\n").length).toBeLessThan(57);
  expect(latex.match(/0\.800/g)).toHaveLength(7 * rowCount);
});
