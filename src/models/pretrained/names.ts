import { KNOWN_SIZES } from "./known";

const PART = String.raw`\w[\w.-]{0,95}`;
const HUB_NAME = new RegExp(`^(${PART}/)?${PART}$`);

/** "owner/model", from that, from the address of its page, or from a known model's name alone. Else undefined. */
export function hubNameOf(given: string): string | undefined {
  const name = given.replace(/^https:\/\/huggingface\.co\/(.+?)(\/tree\/main)?\/?$/, "$1");
  if (!HUB_NAME.test(name) || /\.\.|--|^(model|dataset|space|bucket|kernel)s?\//.test(name)) return undefined;
  return [...KNOWN_SIZES.keys()].find((known) => known.endsWith(`/${name}`)) ?? name;
}
