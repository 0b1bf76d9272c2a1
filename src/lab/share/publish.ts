import { strFromU8, strToU8, type Zippable, zipSync } from "fflate";
import { PUBLISHED_MODEL_TAG, SERVICE_WORKER, SERVICE_WORKER_RUNTIME, SITE_FILES } from "../../basics/site";
import { createServiceWorker } from "../../offline/manifest";

const MODEL = "model.slab";
/** A viewer trains nothing. */
const NOT_NEEDED = ["glove.bin", "generated/sample.csv", "speed.html"];

const README = `This folder is a web site: a report, and a model that runs in its visitors' browsers.

Put all of it on any static host, under any path, and send people its address.
Browsers do not run it from a disk. To see it on this computer, run "npx serve" in the folder.
`;

/** A zip of the lab's own files, with a page that opens this model in the viewer. */
export async function siteZip(
  model: Uint8Array,
  load: (path: string) => Promise<Uint8Array>,
): Promise<Uint8Array<ArrayBuffer>> {
  const paths: string[] = JSON.parse(strFromU8(await load(SITE_FILES)));
  const needed = paths.filter((path) => !NOT_NEEDED.includes(path));
  const { [SERVICE_WORKER_RUNTIME]: runtime, ...files } = Object.fromEntries(
    await Promise.all(needed.map(async (path) => [path, await load(path)] as const)),
  );
  const tag = `<meta name="${PUBLISHED_MODEL_TAG}" content="${MODEL}" />`;
  files["index.html"] = strToU8(strFromU8(files["index.html"]).replace("</head>", `${tag}</head>`));
  const site: Zippable = {
    ...files,
    [MODEL]: [model, { level: 0 }],
    [SERVICE_WORKER]: strToU8(createServiceWorker(strFromU8(runtime), { ...files, [MODEL]: model }, "network-first")),
    "README.txt": strToU8(README),
    // Without it, GitHub Pages leaves out files whose names start with an underscore.
    ".nojekyll": new Uint8Array(0),
  };
  return zipSync(site, { level: 1 });
}
