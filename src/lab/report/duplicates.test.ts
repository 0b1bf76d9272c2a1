import { expect, test } from "vitest";
import { DuplicateGrouper, SINGLETON } from "./duplicates";

test("an exact copy in a later block joins the group, with its own near-duplicates", async () => {
  const story = "they left my suitcase out on the runway in the rain for three whole hours today";
  const blocks = [
    [story, "thanks", "lovely crew", "late again"],
    [`${story} wow`, "no wifi", `RT @fan: ${story}`, "Thanks!"],
  ];
  const grouper = new DuplicateGrouper(
    () => {},
    async () => {},
    4,
  );
  for (const texts of blocks) await grouper.addRows(texts.map((text) => ({ text })));
  expect([...(await grouper.getDuplicateIds())]).toEqual([0, 1, SINGLETON, SINGLETON, 0, SINGLETON, 0, 1]);
});
