import { InputError } from "../../data/input-error";
import { findArchitecture } from "../../models";
import type { EncoderSettings } from "../../models/encoder/settings";
import type { Recipe } from "../../models/presets";
import { sizeOf, weightShapes } from "../../models/pretrained/checkpoint";
import { type EncoderConfig, parseHubConfig } from "../../models/pretrained/config";
import { CONFIG, readJson } from "../../models/pretrained/files";
import type { HubCheckpoint, Transfer } from "../../models/pretrained/hub";
import { KNOWN_SIZES } from "../../models/pretrained/known";
import { hubNameOf } from "../../models/pretrained/names";
import type { Shelf } from "../../models/pretrained/shelf";
import { resolveSettings } from "../catalog";
import type { CheckpointFacts } from "./types";

/** The settings of the pretrained encoder that a model is or holds, if any. */
export function encoderIn({ model, settings }: Recipe): EncoderSettings | undefined {
  const kind = findArchitecture(model);
  const resolved = resolveSettings(kind, settings);
  const learners = "members" in kind ? kind.members(resolved).map((member) => member.settings) : [resolved];
  return learners.find((each): each is EncoderSettings => "checkpoint" in each);
}

export interface Described {
  facts: CheckpointFacts;
  config: EncoderConfig;
}

function described(name: string, config: EncoderConfig, downloadBytes: number): Described {
  const parameters = Object.values(weightShapes(config)).reduce((sum, shape) => sum + sizeOf(shape), 0);
  return { config, facts: { name, layers: config.layers, parameters, downloadBytes, labels: config.head?.labels } };
}

/** Where checkpoints come from. Only `lookUp` and `download` use the network. */
export class Sources {
  private readonly lookedUp = new Map<string, HubCheckpoint>();
  private readonly shelf: Shelf;

  constructor(shelf: Shelf | undefined) {
    if (!shelf) throw new InputError("Pretrained encoders cannot be kept here: choose another model.");
    this.shelf = shelf;
  }

  /** Undefined for one that only the hub knows of. */
  async describe(name: string): Promise<Described | undefined> {
    const files = await this.shelf.find(name);
    if (files) return described(name, parseHubConfig(name, await readJson(name, files, CONFIG)).config, 0);
    const known = this.lookedUp.get(name) ?? KNOWN_SIZES.get(hubNameOf(name) ?? name);
    return known && described(name, known.config, known.bytes);
  }

  async lookUp(name: string): Promise<Described> {
    const { config, bytes } = await this.listing(name);
    return described(name, config, bytes);
  }

  async download(name: string, transfer: Transfer): Promise<void> {
    const { download } = await import("../../models/pretrained/hub");
    await download(this.shelf, await this.listing(name), transfer);
  }

  private async listing(name: string): Promise<HubCheckpoint> {
    const { lookUp } = await import("../../models/pretrained/hub");
    const listing = this.lookedUp.get(name) ?? (await lookUp(this.shelf, name));
    this.lookedUp.set(name, listing);
    return listing;
  }
}
