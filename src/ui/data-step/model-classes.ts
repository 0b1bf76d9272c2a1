import type { DataSummary } from "../../lab/session";

/** The classes that a model will have. Colours are taken from this list, so they carry over to the later steps. */
export function modelClasses({ classes }: DataSummary): string[] {
  return classes.filter(({ unseen }) => !unseen).map(({ name }) => name);
}
