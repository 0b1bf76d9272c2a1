import { strToU8, Zip, ZipDeflate } from "fflate";
import type { OutputTable } from "./output-table";
import { createLimitError, SPREADSHEET_NAMESPACE, serializeWorksheet } from "./worksheet";

/** A larger entry needs ZIP64, which a streamed entry would have to declare before its size is known. */
const MAX_ENTRY_BYTES = 2 ** 32 - 1;
/**
 * fflate 0.8.4 sets bit 3 (sizes follow the data) in a local header but not in the central directory, and strict readers
 * reject the mismatch. It writes `flag << 1` to both.
 */
const DATA_DESCRIPTOR_FLAG = 0b100;

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const SHEET_PATH = "xl/worksheets/sheet1.xml";

function serializeRelationship(type: string, target: string): string {
  return `<Relationships xmlns="${PACKAGE}/relationships"><Relationship Id="rId1" Type="${RELATIONSHIPS}/${type}" Target="${target}"/></Relationships>`;
}

const STATIC_ENTRIES = {
  "[Content_Types].xml": [
    `<Types xmlns="${PACKAGE}/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${MEDIA_TYPE}.sheet.main+xml"/>`,
    `<Override PartName="/${SHEET_PATH}" ContentType="${MEDIA_TYPE}.worksheet+xml"/>`,
    "</Types>",
  ],
  "_rels/.rels": [serializeRelationship("officeDocument", "xl/workbook.xml")],
  "xl/_rels/workbook.xml.rels": [serializeRelationship("worksheet", "worksheets/sheet1.xml")],
  "xl/workbook.xml": [
    `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS}">`,
    '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
  ],
};

/** Streams a workbook with one sheet. `write-excel-file` needs all rows in memory, and drops control characters. */
export async function* serializeXlsx(table: OutputTable): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  // By default each header gets the time at which it is written, which strict readers also reject as a mismatch.
  const mtime = Date.now();
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as Uint8Array<ArrayBuffer>);
  });
  for (const [path, pieces] of Object.entries({ ...STATIC_ENTRIES, [SHEET_PATH]: serializeWorksheet(table) })) {
    const entry = new ZipDeflate(path, { level: 1 });
    Object.assign(entry, { flag: DATA_DESCRIPTOR_FLAG, mtime });
    zip.add(entry);
    entry.push(strToU8(DECLARATION));
    let byteCount = DECLARATION.length;
    for await (const piece of pieces) {
      const bytes = strToU8(piece);
      byteCount += bytes.length;
      if (byteCount > MAX_ENTRY_BYTES) throw createLimitError("its sheet would take more than 4 GB");
      entry.push(bytes);
      yield* chunks.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* chunks;
}
