import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { addSuspectsCommand } from "./suspects";

test("suspects names the line of a wrong label, and its text stays text in a spreadsheet", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sentiment-lab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "reviews.csv");
  const [header, ...rows] = readFileSync("public/generated/sample.csv", "utf8").split("\n");
  writeFileSync(path, [header, "=great and excellent and I love it,negative,yelp", ...rows.slice(0, 400)].join("\n"));
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());

  const program = new Command();
  addSuspectsCommand(program);
  await program.parseAsync(["suspects", path, "--top", "1"], { from: "user" });
  expect(write.mock.calls.join("")).toMatch(
    /^file,line,label,suggested,probability,text\n.*reviews.csv,2,negative,positive,[\d.]+,"'=great and excellent and I love it"\n$/,
  );
});
