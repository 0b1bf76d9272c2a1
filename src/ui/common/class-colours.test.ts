import { expect, test } from "vitest";
import { classColour } from "./class-colours";

test("a sentiment keeps its colour whatever its place or spelling", () => {
  expect(classColour(["Positive", "NEG"], "NEG")).toBe(classColour(["negative", "neutral", "positive"], "negative"));
  expect(classColour(["Positive", "NEG"], "Positive")).toBe("var(--positive)");
});

test("stars run from orange to blue", () => {
  const stars = ["1", "2", "3", "4", "5"];
  expect(classColour(stars, "1")).toContain("var(--negative) 100%");
  expect(classColour(stars, "5")).toContain("var(--positive) 100%");
});

test("no two of 200 classes share a colour", () => {
  const classes = Array.from({ length: 200 }, (_, i) => `topic ${i}`);
  expect(new Set(classes.map((name) => classColour(classes, name))).size).toBe(200);
});
