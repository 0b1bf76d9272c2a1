/** Exact values for the Parquet types that hyparquet rounds to a double or to milliseconds. */

import {
  type FileMetaData,
  type ParquetReadOptions,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from "hyparquet";
import { parseJson } from "./json";
import { isRecord } from "./records";

type DecodingOptions = Pick<ParquetReadOptions, "metadata" | "parsers" | "utf8">;

const NANOSECONDS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };

function getTimeUnit({ converted_type, logical_type }: SchemaElement): keyof typeof NANOSECONDS | undefined {
  if (logical_type?.type === "TIME") return logical_type.unit;
  return converted_type === "TIME_MILLIS" ? "MILLIS" : converted_type === "TIME_MICROS" ? "MICROS" : undefined;
}

function isDecimal({ converted_type, logical_type }: SchemaElement): boolean {
  return converted_type === "DECIMAL" || logical_type?.type === "DECIMAL";
}

function needsFormatting({ element, children }: SchemaTree): boolean {
  return (
    element.logical_type?.type !== "VARIANT" &&
    (isDecimal(element) || getTimeUnit(element) !== undefined || children.some(needsFormatting))
  );
}

/** hyparquet decodes a variant itself, from the types of its fields. */
function listVariantFields({ element, children }: SchemaTree, isInVariant: boolean): SchemaElement[] {
  const isVariant = isInVariant || element.logical_type?.type === "VARIANT";
  return [...(isVariant ? [element] : []), ...children.flatMap((child) => listVariantFields(child, isVariant))];
}

/** Options under which decimals arrive unscaled, for `createRecordFormatter`, and timestamps keep every digit. */
export function createDecodingOptions(metadata: FileMetaData): DecodingOptions {
  const variantFields = new Set(listVariantFields(parquetSchema(metadata), false));
  const schema = metadata.schema.map((element) =>
    isDecimal(element) && !variantFields.has(element)
      ? { ...element, converted_type: undefined, logical_type: undefined }
      : element,
  );
  return {
    metadata: { ...metadata, schema },
    // Bytes that are not annotated as a string are left for `cellText`.
    utf8: false,
    parsers: {
      timestampFromMicroseconds: (microseconds) => formatTimestamp(microseconds * 1000n),
      timestampFromNanoseconds: formatTimestamp,
      jsonFromBytes: (bytes) => bytes && parseJson(new TextDecoder().decode(bytes)),
    },
  };
}

function formatTimestamp(nanoseconds: bigint): Date | string {
  const remainder = ((nanoseconds % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const date = new Date(Number((nanoseconds - remainder) / 1_000_000n));
  const digits = String(remainder).padStart(6, "0").replace(/000$/, "");
  return remainder === 0n ? date : date.toJSON()?.replace("Z", `${digits}Z`);
}

function formatTime(nanoseconds: bigint): string {
  const timestamp = formatTimestamp(nanoseconds);
  return (typeof timestamp === "string" ? timestamp : timestamp.toISOString()).replace(/^.*T|(\.000)?Z$/g, "");
}

/** Returns a function that writes out the unscaled decimals and the times of day in a record. */
export function createRecordFormatter(metadata: FileMetaData): (record: unknown) => unknown {
  const root = parquetSchema(metadata);
  return needsFormatting(root) ? (record) => formatValue(record, root) : (record) => record;
}

function formatValue(value: unknown, node: SchemaTree): unknown {
  if (value === null || value === undefined || !needsFormatting(node)) return value;
  const { element, children } = node;
  const kind = element.converted_type ?? element.logical_type?.type;
  if (kind === "LIST" && Array.isArray(value)) {
    const [repeated] = children;
    return value.map((item) => formatValue(item, repeated.children.length === 1 ? repeated.children[0] : repeated));
  }
  if (Array.isArray(value)) return value.map((item) => formatValue(item, node));
  const timeUnit = getTimeUnit(element);
  if (timeUnit) return formatTime(BigInt(value as bigint | number) * NANOSECONDS[timeUnit]);
  if (!isRecord(value)) return formatDecimal(value as Uint8Array | bigint | number, element);
  const getChild = (key: string): SchemaTree | undefined =>
    kind === "MAP" ? children[0].children[1] : children.find((child) => child.element.name === key);
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => {
      const child = getChild(key);
      return [key, child ? formatValue(field, child) : field];
    }),
  );
}

function formatDecimal(unscaled: Uint8Array | bigint | number, { scale, logical_type }: SchemaElement): string {
  const fractionLength = scale ?? (logical_type?.type === "DECIMAL" ? logical_type.scale : 0);
  const integer =
    unscaled instanceof Uint8Array
      ? BigInt.asIntN(
          8 * unscaled.length,
          unscaled.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
        )
      : BigInt(unscaled);
  const digits = String(integer < 0n ? -integer : integer).padStart(fractionLength + 1, "0");
  const pointIndex = digits.length - fractionLength;
  const fraction = digits.slice(pointIndex).replace(/0+$/, "");
  return `${integer < 0n ? "-" : ""}${digits.slice(0, pointIndex)}${fraction && `.${fraction}`}`;
}
