// A workgroup computes one tile of y, or with split-K one tile of one split's partial sums.

const X = 0;
const WEIGHTS = 1;

fn fetch(source: i32, index: i32) -> vec4f {
  if (source == X) {
    return load_x(index);
  }
  return load_weights(index);
}

fn storeSums(sums: vec4f, split: i32, row: i32, column: i32) {
  if (row >= args.rows || column >= args.outputs) {
    return;
  }
  if (IS_SPLIT) {
    store_y((split * args.rows + row) * args.outputs + column, sums, args.outputs - column);
  } else {
    applyEpilogue(sums, row, column);
  }
}

fn run(group: i32, lane: i32) {
  let across = countTiles(args.outputs, TILE_COLUMNS);
  let down = countTiles(args.rows, TILE_ROWS);
  let split = group / (across * down);
  let tile = vec2i(group / across % down * TILE_ROWS, group % across * TILE_COLUMNS);
  let left = Operand(X, tile.x * args.inputs, args.inputs, args.rows - tile.x, true);
  let right = Operand(WEIGHTS, tile.y, args.outputs, args.outputs - tile.y, false);
  let sums = multiply(left, right, split * args.splitDepth, min(args.inputs, (split + 1) * args.splitDepth), false, lane);
  let laneCorner = tile + vec2i(getLaneCorner(lane));
  for (var block = 0; block < BLOCK_COUNT; block++) { // unroll
    let corner = laneCorner + BLOCK_STEP * vec2i(block % ROW_BLOCKS, block / ROW_BLOCKS);
    let blockSums = sums[block];
    for (var i = 0; i < 4; i++) {
      storeSums(blockSums[i], split, corner.x + i, corner.y);
    }
  }
}
