import { PUBLISHED_MODEL_TAG } from "../../basics/site";

/** What the page was opened to show, if not the lab itself. A fragment never reaches the host. */
export type Shared = { kind: "link"; fragment: string } | { kind: "file"; address: string };

const here = (rest: string): string => new URL(`./${rest}`, location.href).href;

export const reportAddress = (fragment: string): string => here(`?shared#${fragment}`);
export const setupAddress = (fragment: string): string => here(`?setup#${fragment}`);
export const modelAddress = (file: string): string => here(`?${new URLSearchParams({ model: file })}`);

const publishedModel = (): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name=${PUBLISHED_MODEL_TAG}]`)?.content;

export const isPublished = (): boolean => publishedModel() !== undefined;

export function sharedInAddress(): Shared | undefined {
  const query = new URLSearchParams(location.search);
  const address = publishedModel() ?? query.get("model");
  if (address !== null) return { kind: "file", address };
  return query.has("shared") ? { kind: "link", fragment: location.hash.slice(1) } : undefined;
}

export function setupInAddress(): string | undefined {
  return new URLSearchParams(location.search).has("setup") ? location.hash.slice(1) : undefined;
}
