import type { MAX_BYTES } from "../../lab/session";

const LIMIT: typeof MAX_BYTES = 500_000_000;

/** The most bytes to fetch, and what to tell the user when the file is larger or cannot be had. */
export interface Wanted {
  limit: number;
  ifTooLarge: string;
  ifUnreachable: string;
}

const TABLE: Wanted = {
  limit: LIMIT,
  ifTooLarge: "use a sample or fewer columns",
  ifUnreachable: "Download the file and drop it here",
};

export class TooLarge extends Error {}

/** Downloads an address as a file, and gives up as soon as it passes the limit. */
export async function fetchFile(
  address: string,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
  { limit, ifTooLarge, ifUnreachable }: Wanted = TABLE,
): Promise<File> {
  const url = new URL(address, document.baseURI);
  const name = url.pathname.split("/").findLast(Boolean) ?? url.host;
  const unreachable = (): never => {
    throw new Error(
      `${name} could not be fetched: the address is wrong, you are offline, or its site does not let other pages read it. ${ifUnreachable}.`,
    );
  };
  const tooLarge = new TooLarge(`${name} is past the limit of ${limit / 1e6} MB; ${ifTooLarge}.`);

  const response = await fetch(url, { signal, referrerPolicy: "no-referrer" }).catch(unreachable);
  if (!response.ok || !response.body) {
    throw new Error(`${url.host} answered with status ${response.status} for ${name}; check the address.`);
  }
  const expected = Number(response.headers.get("Content-Length"));
  const reader = response.body.getReader();
  const parts: BlobPart[] = [];
  let received = 0;
  while (Math.max(expected, received) <= limit) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return new File(parts, name);
    parts.push(value);
    received += value.length;
    if (expected >= received) onProgress?.(received / expected);
  }
  await reader.cancel();
  throw tooLarge;
}
