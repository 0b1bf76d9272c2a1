// A workgroup computes one tile of dx, or one tile of dWeights over one split of the rows.

const X = 0;
const DZ = 1;
const WEIGHTS = 2;

fn fetch(source: i32, index: i32) -> vec4f {
  switch source {
    case X: { return load_x(index); }
    case DZ: { return load_dz(index); }
    default: { return load_weights(index); }
  }
}

fn computeInputGradient(group: i32, lane: i32) {
  let across = countTiles(args.inputs, TILE_COLUMNS);
  let tile = vec2i(group / across * TILE_ROWS, group % across * TILE_COLUMNS);
  let left = Operand(DZ, tile.x * args.outputs, args.outputs, args.rows - tile.x, true);
  let right = Operand(WEIGHTS, tile.y * args.outputs, args.outputs, args.inputs - tile.y, true);
  let sums = multiply(left, right, 0, args.outputs, false, lane);
  let laneCorner = tile + vec2i(getLaneCorner(lane));
  for (var block = 0; block < BLOCK_COUNT; block++) { // unroll
    let corner = laneCorner + BLOCK_STEP * vec2i(block % ROW_BLOCKS, block / ROW_BLOCKS);
    let blockSums = sums[block];
    for (var i = 0; i < 4; i++) {
      if (corner.x + i < args.rows && corner.y < args.inputs) {
        store_dx((corner.x + i) * args.inputs + corner.y, blockSums[i], args.inputs - corner.y);
      }
    }
  }
}

fn computeWeightGradient(group: i32, lane: i32) {
  let across = countTiles(args.outputs, TILE_COLUMNS);
  let down = countTiles(args.inputs, TILE_ROWS);
  let tile = vec2i(group / across % down * TILE_ROWS, group % across * TILE_COLUMNS);
  // The output is [splits, groups, inputs + 1, outputs].
  let outputMatrix = group / (across * down);
  let matrix = outputMatrix % args.groups;
  let firstRow = outputMatrix / args.groups * args.splitDepth;
  let start = outputMatrix * (args.inputs + 1) * args.outputs;
  let left = Operand(X, matrix * args.xStride + tile.x, args.groups * args.xStride, args.inputs - tile.x, false);
  let right = Operand(DZ, matrix * args.outputs + tile.y, args.groups * args.outputs, args.outputs - tile.y, false);
  let sums = multiply(left, right, firstRow, min(args.rows, firstRow + args.splitDepth), tile.x == 0, lane);
  let laneCorner = tile + vec2i(getLaneCorner(lane));
  for (var block = 0; block < BLOCK_COUNT; block++) { // unroll
    let corner = laneCorner + BLOCK_STEP * vec2i(block % ROW_BLOCKS, block / ROW_BLOCKS);
    let blockSums = sums[block];
    for (var i = 0; i < 4; i++) {
      if (corner.x + i < args.inputs && corner.y < args.outputs) {
        store_dWeights(start + (corner.x + i) * args.outputs + corner.y, blockSums[i], args.outputs - corner.y);
      }
    }
  }
  let biasColumn = tile.y + 4 * lane;
  if (tile.x == 0 && lane < COLUMN_QUADS && biasColumn < args.outputs) {
    store_dWeights(start + args.inputs * args.outputs + biasColumn, columnSums, args.outputs - biasColumn);
  }
}

// The tiles of dx are never split, so they can run longest and start first.
fn run(group: i32, lane: i32) {
  if (group < args.inputTileCount) {
    computeInputGradient(group, lane);
  } else {
    computeWeightGradient(group - args.inputTileCount, lane);
  }
}
