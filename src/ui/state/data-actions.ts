import { proxy } from "comlink";
import { serializeOptions } from "../../basics/serialize-options";
import type { ModelExtension, ReadOptions } from "../../lab/session";
import { refreshIfStored } from "../library/saving";
import { dropWorks, findItem, findWork, knownOptions } from "../library/store";
import { fetchFile } from "./fetch-file";
import { load, reportLoading } from "./loading";
import { openModelFile } from "./model-actions";
import { goTo } from "./navigation";
import { loadCatalog } from "./setup";
import { type LoadedData, PASTED, showError, sourceName, useLab } from "./store";
import { inWorker } from "./worker";

/** The first screen loads none of the lab's code, so the type ties this to the lab's own constant. */
export const MODEL_EXTENSION: ModelExtension = ".slab";

const LARGEST_SETTINGS = 1_000_000;

export const showShare = proxy((share: number) => reportLoading({ share }));

export type DataSetup = Pick<LoadedData, "options" | "inactive">;

/** Without `options`, files that were opened before get their last set-up. */
interface Opening extends Partial<Pick<LoadedData, "options" | "isSample" | "address">> {
  /** By default, a table that gives nothing to train on replaces good data only if the user asks to see it. */
  onlyIfUsable?: boolean;
}

/** For data that the worker has just opened. */
export function showData(data: LoadedData): void {
  useLab.setState({ data });
  loadCatalog().catch(showError);
}

/** This tab's own set-up comes first, as its save may have failed. */
async function findEarlierSetup(id: string): Promise<DataSetup | undefined> {
  await refreshIfStored();
  const subject = findWork(id)?.subject;
  const earlier = subject?.kind === "data" ? subject.data : findItem(id);
  if (!earlier || !("options" in earlier) || serializeOptions(earlier.options) === "{}") return undefined;
  return { options: earlier.options, inactive: earlier.inactive };
}

/** Corrections have their own undo, so they stay. */
async function resetSetup(earlier: DataSetup): Promise<void> {
  await changeDataSetup(({ options: { corrections } }) => ({ options: { corrections }, inactive: undefined }));
  const undo = (): Promise<void> =>
    changeDataSetup(({ options: { corrections } }) => ({ ...earlier, options: { ...earlier.options, corrections } }));
  const message = "The columns, labels and split are guessed again.";
  useLab.setState(({ notice }) => ({
    notice: notice ?? { tone: "info", message, action: { label: "Undo", run: undo } },
  }));
}

async function openTables(originals: File[], opening: Opening = {}): Promise<boolean> {
  const { isSample = false, address } = opening;
  const onlyIfUsable = opening.onlyIfUsable ?? useLab.getState().data?.summary.problem === null;
  const { digest, files, hashes } = await inWorker((session) => session.copyFiles(originals));
  const id = `data-${digest}`;
  const earlier = opening.options ? undefined : await findEarlierSetup(id);
  const { options = opening.options ?? {}, inactive }: Partial<DataSetup> = earlier ?? {};
  const summary = await inWorker((session) =>
    session.openData(files, options, onlyIfUsable && !earlier, showShare),
  ).catch((error) => (earlier ? null : Promise.reject(error)));
  // A stored set-up that this version refuses must not make the files impossible to open.
  if (!summary) return openTables(files, { ...opening, options: {} });
  if (onlyIfUsable && !earlier && summary.problem) {
    const run = (): Promise<void> =>
      load(`Reading ${sourceName(files)}`, () => openTables(files, { ...opening, onlyIfUsable: false }));
    useLab.setState({
      notice: { tone: "error", message: summary.problem, action: { label: "Show its columns", run } },
    });
    return false;
  }
  // Files that the user opens are saved even if their item was deleted, and replace no set-up that is not on screen.
  dropWorks((work) => work.id === id);
  knownOptions.set(id, options);
  showData({ id, files, hashes, options, inactive, summary, isSample, address });
  goTo("data");
  if (earlier) {
    const message = "You have opened this data before, so it is set up as you left it.";
    const action = { label: "Reset the set-up", run: () => resetSetup(earlier) };
    useLab.setState({ notice: { tone: "info", message, action } });
  }
  return true;
}

/** Tables come as JSON too, so only the content tells. */
async function holdsSettings(file: File): Promise<boolean> {
  if (!file.name.toLowerCase().endsWith(".json") || file.size > LARGEST_SETTINGS) return false;
  const fields = await new Response(file).json().catch(() => null);
  return typeof fields?.kind === "string" && typeof fields.labVersion === "string";
}

async function openAny(files: File[], opening?: Opening): Promise<void> {
  const models = files.filter((file) => file.name.toLowerCase().endsWith(MODEL_EXTENSION));
  const areSettings = await Promise.all(files.map(holdsSettings));
  const settings = files.filter((_, index) => areSettings[index]);
  const tables = files.filter((file) => !models.includes(file) && !settings.includes(file));
  for (const model of models) await openModelFile(model);
  if (tables.length > 0 && !(await openTables(tables, opening))) return;
  if (settings.length > 0) (await import("../compare-step/open-settings")).openSettings(settings);
}

/** Gives false, and shows why, if they hold nothing to train on when read in this way. */
export async function openWithOptions(files: File[], options: ReadOptions): Promise<boolean> {
  let opened = false;
  await load(`Reading ${sourceName(files)}`, async () => {
    opened = await openTables(files, { options, onlyIfUsable: true });
  });
  return opened;
}

/** Any mix of tables, saved models and settings. */
export function openFiles(files: File[]): void {
  if (files.length > 0) load(`Reading ${sourceName(files)}`, () => openAny(files));
}

export function openSample(options?: ReadOptions): Promise<void> {
  return load("Reading the sample", async () =>
    openTables([await fetchFile("generated/sample.csv")], { isSample: true, options }),
  );
}

export function openUrl(address: string, options?: ReadOptions): Promise<void> {
  return load("Fetching the file", async () => {
    const abort = new AbortController();
    reportLoading({ cancel: () => abort.abort() });
    try {
      const file = await fetchFile(address, abort.signal, (share) => reportLoading({ share }));
      reportLoading({ cancel: undefined });
      await openAny([file], { address, options });
    } catch (error) {
      if (!abort.signal.aborted) throw error;
    }
  });
}

/** Spreadsheets put both text and a picture of the cells on the clipboard, so text comes first. */
export function openPasted(clipboard: DataTransfer): void {
  const text = clipboard.getData("text/plain");
  const isTable = text.trim().includes("\n");
  if (!isTable && clipboard.files.length > 0) openFiles([...clipboard.files]);
  else if (text.trim()) openFiles([new File([text], PASTED)]);
}

/** Reads the open files again with another set-up. A change that fails leaves everything as it was. */
export function changeDataSetup(change: (data: LoadedData) => DataSetup | Promise<DataSetup>): Promise<void> {
  return load("Reading again", async () => {
    const { data } = useLab.getState();
    if (!data) return;
    const setup = await change(data);
    const summary = await inWorker((session) => session.rereadData(setup.options, showShare));
    useLab.setState({ data: { ...data, ...setup, summary } });
  });
}

/** Merges `change` into the read options. */
export function reread(change: (options: ReadOptions) => ReadOptions): void {
  changeDataSetup(({ options }) => ({ options: { ...options, ...change(options) } }));
}
