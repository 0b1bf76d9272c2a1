import { type Command, InvalidArgumentError, Option } from "commander";
import { settingValue } from "../basics/setting-value";
import type { ModelChoice } from "../lab/compare/entries";
import type { ComparisonRequest, Entry } from "../lab/compare/types";
import { InputError } from "../lab/inspect";
import type { BackendRequest } from "../lab/run";
import { addTableOptions, readOptions, type TableFlags } from "./table-options";
import { tell } from "./terminal";
import { wholeNumber } from "./whole-number";

/** What `train` and `compare` have in common. */
export interface RunFlags extends TableFlags {
  test?: string;
  testShare?: number;
  model?: string;
  preset?: string;
  backend?: BackendRequest;
  threads?: number;
  epochs?: number;
  seed: number;
  set?: [key: string, value: unknown][];
  vectors?: string;
  out?: string;
  saveSettings?: string;
  replay?: string;
  download?: boolean;
  withEncoders?: boolean;
  json?: boolean;
}

/** These say where things are and where results go. Any other flag would contradict a replayed settings file. */
const BESIDE_REPLAY = [
  ...["test", "validation", "merge", "vectors", "backend", "threads"],
  ...["out", "saveSettings", "json", "format", "replay", "download"],
];

function collectSetting(pair: string, earlier: [string, unknown][] = []): [string, unknown][] {
  const match = /^([^=]+)=(.+)$/.exec(pair);
  if (!match) throw new InvalidArgumentError("Give it as key=value, such as patience=5.");
  return [...earlier, [match[1], settingValue(match[2])]];
}

function share(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError("Give a number between 0 and 1, such as 0.3.");
}

export function addTestOptions(command: Command): Command {
  return command
    .option("--test <file>", "score on this file instead of held-out rows")
    .addOption(
      new Option("--test-share <share>", "the share of rows held out for testing (default: 0.2)")
        .argParser(share)
        .conflicts(["test", "splitByDate"]),
    );
}

/** Call it after adding the command's own flags. */
export function addRunOptions(command: Command): Command {
  const replay = new Option("--replay <file>", "take the models, seed and reading options from saved settings");
  addTestOptions(command)
    .argument("<files...>", "labelled data; several files are merged")
    .option("--model <id>", "the architecture, such as linear, bilstm or minilm; an unknown one lists them all")
    .option("--preset <id>", "start from a published study's recipe; an unknown one lists them all")
    .option("--with-encoders", "compare a preset with its study's pretrained encoders too, downloading them")
    .addOption(
      new Option("--backend <name>", "where networks train (default: auto)").choices(["auto", "cpu", "webgpu"]),
    )
    .option("--threads <number>", "CPU threads (default: every core)", wholeNumber(1))
    .option("--epochs <number>", "the most passes over the training rows", wholeNumber(1))
    .option("--seed <number>", "decides the split and the training", wholeNumber(0), 1)
    .option("--set <key=value>", "change one of the model's settings; may be repeated", collectSetting)
    .option("--vectors <file>", "your own word vectors, as .txt or .vec")
    .option("--out <file>", "save the model, for example as model.slab")
    .option("--save-settings <file>", "save all that decides the numbers, as JSON")
    .addOption(replay)
    .option("--download", "let replayed settings download the pretrained encoders that they name")
    .option("--json", "print JSON");
  const names = addTableOptions(command).options.map((option) => option.attributeName());
  replay.conflicts(names.filter((name) => !BESIDE_REPLAY.includes(name)));
  return command;
}

type Shared = Pick<ComparisonRequest, "seed" | "testShare" | "backend" | "read">;

/** The parts of a plan that the flags give. */
export async function planParts(flags: RunFlags, models: ModelChoice): Promise<{ entries: Entry[]; shared: Shared }> {
  const { chooseEntries, findPreset } = await import("../lab/compare/entries");
  const { set = [], epochs, seed, backend } = flags;
  const preset = flags.preset === undefined ? undefined : findPreset(flags.preset);
  const changes = Object.fromEntries(epochs === undefined ? set : [...set, ["epochs", epochs]]);
  if (flags.withEncoders && !(preset && models === "all")) {
    throw new InputError(
      "--with-encoders adds to a preset's comparison: give it to compare, with --preset and no models.",
    );
  }
  const entries = chooseEntries({
    models: flags.withEncoders ? "with encoders" : models,
    preset,
    changes,
    ownVectors: flags.vectors !== undefined,
  });
  for (const departure of preset?.departures ?? []) tell(`Unlike the study: ${departure}`);
  if (models === "all" && !flags.withEncoders && preset?.encoders.length) {
    tell(
      `The study also ran ${preset.encoders.map(({ model }) => model).join(" and ")}: add --with-encoders to download and train them too.`,
    );
  }
  if (preset?.removesNegations) tell("This recipe removes negations, so “not good” reads as “good”.");
  return {
    entries,
    shared: { seed, backend, testShare: flags.testShare ?? preset?.testShare, read: readOptions(flags) },
  };
}
