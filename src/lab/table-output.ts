export type { OutputTable } from "../serialization/output-table";
export { type DownloadFormat, OUTPUT_FORMATS, serializeTable, type TableDownload } from "../serialization/table-writer";
export { serializeCsv } from "../serialization/text-formats";
