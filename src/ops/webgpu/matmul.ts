import type { Program } from "./program";

export interface Tiling {
  rows: number;
  columns: number;
  /** How much of the summed axis is in workgroup memory at a time. */
  depth: number;
  /** A lane's register tile, in blocks of 4 × 4. */
  rowBlocks: number;
  columnBlocks: number;
}

export function countLanes({ rows, columns, rowBlocks, columnBlocks }: Tiling): number {
  return (rows * columns) / (16 * rowBlocks * columnBlocks);
}

export function countTiles({ rows, columns }: Tiling, rowCount: number, columnCount: number): number {
  return Math.ceil(rowCount / rows) * Math.ceil(columnCount / columns);
}

export function getWorkgroupBytes({ rows, columns, depth }: Tiling): number {
  return 4 * depth * (rows + columns + 2);
}

/** What matmul.wgsl needs. `isAligned` says that every row of every operand starts at a multiple of four elements. */
export function specializeMatmul(
  tiling: Tiling,
  isAligned: boolean,
  isHalf = false,
): Pick<Program, "constants" | "aliases" | "extensions"> {
  const { rows, columns, depth, rowBlocks, columnBlocks } = tiling;
  const laneCount = countLanes(tiling);
  return {
    constants: {
      LANES: laneCount,
      TILE_ROWS: rows,
      TILE_COLUMNS: columns,
      TILE_DEPTH: depth,
      ROW_BLOCKS: rowBlocks,
      COLUMN_BLOCKS: columnBlocks,
      BLOCK_COUNT: rowBlocks * columnBlocks,
      LEFT_LOADS: (rows * depth) / 4 / laneCount,
      RIGHT_LOADS: (columns * depth) / 4 / laneCount,
      IS_ALIGNED: isAligned,
      IS_HALF: isHalf,
    },
    aliases: { Scalar: isHalf ? "f16" : "f32" },
    extensions: isHalf ? ["f16"] : [],
  };
}
