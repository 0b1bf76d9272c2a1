import plain from "../../public/generated/kernels-plain.wasm?url&inline";
import relaxed from "../../public/generated/kernels-relaxed.wasm?url&inline";

const DATA_URLS = { plain, relaxed };

/** The kernels travel inside the script, so a bundler has no asset to find. A page's policy may forbid fetching them. */
export async function loadInlineKernels(build: keyof typeof DATA_URLS): Promise<Uint8Array<ArrayBuffer>> {
  const [, base64] = DATA_URLS[build].split(",");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
