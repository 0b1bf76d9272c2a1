import { z } from "zod";
import { checkSettings } from "../catalog";
import { planSchema } from "../compare/plan";
import { packPart, seal, unpackPart, unseal } from "./envelope";

const setupSchema = z.object({
  /** Null leaves the data to whoever opens the link. */
  data: z.union([z.literal("sample"), z.url({ protocol: /^https?$/ })]).nullable(),
  plan: planSchema.options[0],
});

/** A run that is ready to start: a link for a class holds one. */
export type SharedSetup = z.output<typeof setupSchema>;
export type SetupRequest = z.input<typeof setupSchema>;

export async function writeSetupLink(setup: SetupRequest): Promise<string> {
  const { model, settings = {} } = setup.plan.entry;
  checkSettings(model, settings);
  return seal([await packPart(setup)]);
}

export async function readSetupLink(fragment: string): Promise<SharedSetup> {
  const setup = await unpackPart(unseal(fragment).parts[0], setupSchema);
  checkSettings(setup.plan.entry.model, setup.plan.entry.settings);
  return setup;
}
