import { zipSync } from "fflate";
import { distinctNames } from "../../data/rows";
import { readBytes } from "./files";

/**
 * The download for an item that the user has renamed to `name`. Importing names an item after its file, so one file
 * takes that name. Several get their roles from their own names, so they go into an archive that takes it.
 */
export async function exportUnderName(files: File[], name: string): Promise<File> {
  if (files.length === 1) {
    const extension = files[0].name.match(/(\.\w+)?(\.gz)?$/)?.[0] ?? "";
    return new File(files, name.endsWith(extension) ? name : name + extension);
  }
  const names = distinctNames(files.map((file) => file.name));
  const entries = files.map(async (file, index) => [names[index], await readBytes(file, file.name)]);
  return new File([zipSync(Object.fromEntries(await Promise.all(entries)), { level: 0 })], `${name}.zip`);
}
