import { version } from "../../../package.json";
import { serializeOptions } from "../../basics/serialize-options";
import type { Item, ItemOf } from "../../store/browser/items";
import type { Shelf } from "../../store/browser/shelf";
import type { Comparison } from "../compare";
import type { ReadOptions } from "../inspect";
import { recoverReadOptions } from "../recover-read-options";
import { readBytes, storedFile } from "./files";
import { unseal } from "./records";

type Dependent = ItemOf<"model" | "run" | "comparison">;

/**
 * Version 0.2.0 stored only the options that the user had chosen. This pins whatever is now guessed differently, in a
 * data set and in the `items` that were made from it, and marks the data set as migrated.
 */
export async function migrateData(shelf: Shelf, data: ItemOf<"data">, items: Item[]): Promise<void> {
  const files = await Promise.all(
    data.fileNames.map(async (name, index) => ({
      name,
      bytes: await readBytes(await storedFile(shelf, data.files[index], name), name),
    })),
  );
  const dependents = items.filter((item): item is Dependent => "data" in item && item.data?.id === data.id);
  const getKey = (item: Dependent): string => serializeOptions(item.data?.options ?? {});
  const ownKey = serializeOptions(data.options);
  const optionsByKey = new Map(dependents.map((item) => [getKey(item), item.data?.options ?? {}]));
  optionsByKey.set(ownKey, data.options);

  const recoveredByKey = new Map<string, ReadOptions>();
  for (const [key, options] of optionsByKey) {
    let dataHash: string | undefined;
    for (const item of dependents) if (getKey(item) === key) dataHash ||= await readDataHash(shelf, item);
    // The stored counts describe only the data set's own options.
    if (!dataHash && key !== ownKey) continue;
    const stored = { dataHash, rowCount: data.rows, classCount: data.classes };
    recoveredByKey.set(key, await recoverReadOptions(files, options, stored));
  }

  for (const item of dependents) {
    const options = recoveredByKey.get(getKey(item));
    if (!options || options === optionsByKey.get(getKey(item))) continue;
    const replay = item.kind === "model" && item.replay && { replay: { ...item.replay, read: options } };
    await shelf.write(item.id, (current) => current && { ...current, ...replay, data: { id: data.id, options } });
  }
  const options = recoveredByKey.get(ownKey) ?? data.options;
  await shelf.write(data.id, (current) =>
    current?.kind === "data" && !current.labVersion ? { ...current, options, labVersion: version } : undefined,
  );
}

/** Undefined for an item that has no hash or is damaged. */
async function readDataHash(shelf: Shelf, item: Dependent): Promise<string | undefined> {
  if (item.kind === "comparison") return unseal<Comparison>(await shelf.content(item.id, "comparison"))?.plan.dataHash;
  if (item.kind !== "model") return undefined;
  const { openModel } = await import("../model-file");
  return storedFile(shelf, item.files[0], item.fileName)
    .then(async (file) => openModel(await readBytes(file, file.name)).report.dataHash)
    .catch(() => undefined);
}
