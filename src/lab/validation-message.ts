import type { z } from "zod";

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  string: "text",
  array: "a list",
};

function describeBound(origin: string, relation: string, bound: number | bigint): string {
  if (origin === "number" || origin === "int") return `must be ${relation} ${bound}`;
  return `must have ${relation} ${bound} ${origin === "string" ? "character" : "item"}${bound === 1 ? "" : "s"}`;
}

/** The requirement that a value failed, as a predicate: "must be at most 20". */
export function describeRequirement(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "too_small":
      return describeBound(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
    case "too_big":
      return describeBound(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? "an object"}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys":
      return `cannot have the key "${issue.keys[0]}"`;
    default:
      return "must have one of the documented values";
  }
}
