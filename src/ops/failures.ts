import { InputError } from "../data/input-error";

/** What the user asked for is sound, but too large for this device. */
export class OutOfMemory extends InputError {}

/** A back end broke down, through no fault of the job's, and gives no more numbers. The message is the cause alone. */
export class EngineFailure extends Error {
  override name = "EngineFailure";
}

/** How V8, SpiderMonkey and JavaScriptCore refuse an array, a map or a string that is too large. */
const REFUSALS =
  /allocation failed|invalid (typed )?array (buffer )?length|out of memory|maximum size exceeded|invalid string length/i;

/** Puts the cure in place of JavaScript's own words for running out of memory. Other errors pass as they are. */
export function explainMemory(error: unknown): unknown {
  // SpiderMonkey throws a plain string.
  const refused = (error instanceof RangeError || typeof error === "string") && REFUSALS.test(String(error));
  return refused
    ? new OutOfMemory(
        "There is not enough memory for this run: choose a smaller model or vocabulary, or use fewer rows.",
      )
    : error;
}
