import { unpackModel } from "../../store/model-file";
import { RunControl } from "../../train/control";
import { withTaught } from "../distil/taught";
import type { AssetPath } from "../platform";
import { withPage } from "../share/hosted-file";
import { fitLink, type MadeLink, makeLink, requireWithinBudget } from "../share/make-link";
import { type Outgoing, pageOf, type SharedPage } from "../share/page";
import { siteZip } from "../share/publish";
import { type SetupRequest, writeSetupLink } from "../share/setup";
import { type SmallModel, shrinkModel } from "../share/shrink";
import { unpackState } from "../share/small-state";
import { type FoundTerms, findTerms, vocabularyOf } from "../share/vocabulary";
import { bytesOf } from "./data";
import { NewestJob } from "./jobs";
import type { SessionModel } from "./model";
import type { Workbench } from "./workbench";

/** Why a link holds no model. */
export type NoModel = "not-wanted" | "no-rows" | "no-room";

/** Makes what goes out, from the model in use. */
export default class SharePart {
  private readonly pace = new RunControl();
  private readonly shrinking = new NewestJob<SmallModel | null>(() => this.pace.breathe());
  private readonly vocabularies = new WeakMap<SessionModel, string[]>();
  private small?: SmallModel | null;

  constructor(private readonly bench: Workbench) {}

  page(outgoing: Outgoing): SharedPage {
    return pageOf(outgoing);
  }

  /** The budget is the fragment's, in characters. Null leaves the model out. */
  async link(outgoing: Outgoing, budget: number | null): Promise<MadeLink & { noModel?: NoModel }> {
    const { view, evidence } = this.bench.model();
    const { name, classes, report } = view;
    const source = { name, classes, report };
    const page = pageOf(outgoing);
    if (budget === null) return { ...(await makeLink(page, source, null)), noModel: "not-wanted" };
    const rows = report.rows.train > 0 ? evidence : undefined;
    const lab = await this.bench.lab();
    const { link, small } = await fitLink(budget, page, source, (maxLength) =>
      this.shrinking.run(JSON.stringify([maxLength, report, rows !== undefined]), async (breathe) =>
        rows ? shrinkModel(lab, { report, evidence: withTaught(rows) }, maxLength, breathe) : null,
      ),
    );
    requireWithinBudget(link, budget);
    this.small = small;
    return { ...link, noModel: small ? undefined : rows ? "no-room" : "no-rows" };
  }

  stopShrinking(): void {
    this.shrinking.cancel();
  }

  /** Among the terms of the newest link's model, or of the whole model. */
  async findTerms(of: "link" | "file", query: string): Promise<FoundTerms> {
    if (of === "link") return findTerms(this.small ? vocabularyOf(unpackState(this.small.packed.state)) : [], query);
    const model = this.bench.model();
    const vocabulary =
      this.vocabularies.get(model) ?? vocabularyOf(unpackModel(await bytesOf(model.view.file)).model.state);
    this.vocabularies.set(model, vocabulary);
    return findTerms(vocabulary, query);
  }

  async hostedFile(outgoing: Outgoing): Promise<File> {
    return new File([await this.withPage(outgoing)], "shared-model.slab");
  }

  async site(outgoing: Outgoing): Promise<File> {
    const { platform } = this.bench;
    const zip = await siteZip(await this.withPage(outgoing), (path) => platform.loadAsset(path as AssetPath));
    return new File([zip], "sentiment-site.zip", { type: "application/zip" });
  }

  setupLink(setup: SetupRequest): Promise<string> {
    return writeSetupLink(setup);
  }

  private async withPage(outgoing: Outgoing): Promise<Uint8Array<ArrayBuffer>> {
    return withPage(await bytesOf(this.bench.model().view.file), pageOf(outgoing));
  }
}
