import { create } from "zustand";
import type { ModelView } from "../../lab/session";
import type { Card } from "../../lab/share/link";
import type { SharedPage } from "../../lab/share/page";
import { installServiceWorker } from "../isolation";
import { isPublished, type Shared } from "../share/addresses";
import { fetchFile, TooLarge } from "../state/fetch-file";
import { part } from "../state/parts";
import { messageOf, useLab } from "../state/store";

interface ViewerState {
  /** The share of a download that is done is null while it is unknown. */
  loading: { share: number | null } | null;
  problem?: { message: string; action?: { label: string; run(): void } };
  page?: SharedPage;
  card?: Card;
  /** The host that the model file came from, if not this one. */
  host?: string;
}

/** More than this is not fetched unasked, as the visitor may be on a phone. */
const UNASKED_BYTES = 50e6;
const MOST_BYTES = 1600e6;
const CUT_SHORT =
  "This link was cut short, as mail and chat do with long ones. Its report is whole, but to use its model you need all of the link.";

export const useViewer = create<ViewerState>(() => ({ loading: { share: null } }));

/** The lab's store holds it, so that a lost worker gets it back. Nothing saves it: the library is not started here. */
function use(model: ModelView): void {
  useLab.setState({ model: { ...model, source: model.file.name, trainedOn: null, saved: true } });
}

async function openLink(fragment: string): Promise<void> {
  const { page, card, cutShort, hasModel } = await part("viewer").readLink(fragment);
  useViewer.setState({ page, card });
  if (hasModel) use(await part("viewer").openLinkedModel(fragment));
  else if (cutShort) throw new Error(CUT_SHORT);
}

async function openFile(address: string, limit: number): Promise<void> {
  const url = URL.canParse(address, location.href) && address ? new URL(address, location.href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error("This link names no model: after ?model= it needs the https:// address of a .slab file.");
  }
  const file = await fetchFile(url.href, undefined, (share) => useViewer.setState({ loading: { share } }), {
    limit,
    ifTooLarge: limit < MOST_BYTES ? "on a phone or a metered line, wait for a better one" : "no model is so large",
    ifUnreachable: "Ask its owner to allow that (CORS), or to publish it as a site",
  });
  if (/^\s*<(!doctype|html)/i.test(await file.slice(0, 200).text())) {
    throw new Error(
      "This address gives a web page, not a model: use the address that downloads the .slab file itself.",
    );
  }
  const { model, page = { title: "Text classifier", trends: null } } = await part("viewer").openFile(file);
  useViewer.setState({ page, card: model, host: url.origin === location.origin ? undefined : url.host });
  use(model);
}

export async function openShared(shared: Shared, limit = UNASKED_BYTES): Promise<void> {
  useViewer.setState({ loading: { share: null }, problem: undefined });
  try {
    await (shared.kind === "link" ? openLink(shared.fragment) : openFile(shared.address, limit));
    // The service worker downloads the model too, so it waits until the visitor has accepted that download.
    if (isPublished()) installServiceWorker();
  } catch (error) {
    const anyway = { label: "Download it now", run: () => openShared(shared, MOST_BYTES) };
    const action = error instanceof TooLarge && limit < MOST_BYTES ? anyway : undefined;
    useViewer.setState({ problem: { message: messageOf(error), action } });
  }
  useViewer.setState({ loading: null });
}
