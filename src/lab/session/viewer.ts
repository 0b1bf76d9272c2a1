import { linkedModelFile, type OpenedLink, readLink } from "../share/link";
import type { SharedPage } from "../share/page";
import type { SharedSetup } from "../share/setup";
import { bytesOf } from "./data";
import { type ModelView, namedModelFile, SessionModel } from "./model";
import type { Workbench } from "./workbench";

/** Opens what someone else shared. A link's report needs none of the engine, so it shows before that has loaded. */
export default class ViewerPart {
  constructor(private readonly bench: Workbench) {}

  readLink(fragment: string): Promise<OpenedLink> {
    return readLink(fragment);
  }

  async openLinkedModel(fragment: string): Promise<ModelView> {
    return this.adopt(await namedModelFile(await linkedModelFile(fragment), "small"));
  }

  /** A plain model file has no page. */
  async openFile(file: File): Promise<{ model: ModelView; page?: SharedPage }> {
    const [model, { readPage }] = await Promise.all([this.adopt(file), import("../share/hosted-file")]);
    return { model, page: readPage(await bytesOf(file)) };
  }

  async readSetupLink(fragment: string): Promise<SharedSetup> {
    return (await import("../share/setup")).readSetupLink(fragment);
  }

  private async adopt(file: File): Promise<ModelView> {
    return this.bench.adopt(await SessionModel.fromFile(await this.bench.lab(), file));
  }
}
