// The tiled matrix product. A workgroup computes TILE_ROWS × TILE_COLUMNS sums, and each lane keeps ROW_BLOCKS ×
// COLUMN_BLOCKS blocks of 4 × 4 in registers. The kernel defines `fetch(source, index) -> vec4f`, which reads four
// consecutive elements of one of its arrays. `Scalar` is the type of the products within one slice of the depth.

const ROW_QUADS = TILE_ROWS / 4;
const COLUMN_QUADS = TILE_COLUMNS / 4;
const DEPTH_QUADS = TILE_DEPTH / 4;
const LANE_ROWS = ROW_QUADS / ROW_BLOCKS;
const LANE_COLUMNS = COLUMN_QUADS / COLUMN_BLOCKS;

// Indexed [columnBlock * ROW_BLOCKS + rowBlock][row][column].
alias Sums = array<mat4x4f, BLOCK_COUNT>;
alias Block = mat4x4<Scalar>;

// The rows of a product's left side, or the columns of its right, that one tile needs. Element k of line i is at
// `start + i * stride + k` if `isDepthContiguous`, and otherwise at `start + k * stride + i`. Lines from `count` on
// read as zero.
struct Operand {
  source: i32,
  start: i32,
  stride: i32,
  count: i32,
  isDepthContiguous: bool,
}

// A slice holds 4 × 4 blocks as four vectors, oriented as they are in storage, so no lane writes part of a vector.
// The spare vector after each four steps of depth spreads the writes over the memory's banks.
var<workgroup> leftSlice: array<vec4<Scalar>, DEPTH_QUADS * (TILE_ROWS + 1)>;
var<workgroup> rightSlice: array<vec4<Scalar>, DEPTH_QUADS * (TILE_COLUMNS + 1)>;

// In the first COLUMN_QUADS lanes: the sums over the depth of four columns of the right side, where requested.
var<private> columnSums: vec4f;

fn countTiles(size: i32, tileSize: i32) -> i32 {
  return (size + tileSize - 1) / tileSize;
}

// The first row (x) and column (y), within the tile, of a lane's first block. LANE_ROWS and LANE_COLUMNS are powers of 2.
fn getLaneCorner(lane: i32) -> vec2u {
  return 4 * (vec2u(u32(lane) / LANE_COLUMNS, u32(lane)) & vec2u(LANE_ROWS - 1, LANE_COLUMNS - 1));
}

// From one of a lane's blocks to the next, down (x) and across (y).
const BLOCK_STEP = 4 * vec2i(LANE_ROWS, LANE_COLUMNS);

// How one lane copies its vectors of an operand from storage into a slice. Neighbouring lanes read neighbouring memory.
struct Loader {
  // The line (x) and depth (y) of its first vector, and from each vector to its next.
  position: vec2i,
  step: vec2i,
  strides: vec2i,
  sliceIndex: u32,
  sliceStep: u32,
}

fn createLoader(operand: Operand, lane: u32, quads: u32) -> Loader {
  let quadsPerRow = select(quads, DEPTH_QUADS, operand.isDepthContiguous);
  let shift = countTrailingZeros(quadsPerRow);
  let row = lane >> shift;
  let quad = lane & (quadsPerRow - 1);
  // A multiple of 4, so each of a lane's vectors has the same index within its block.
  let rowStep = u32(LANES) >> shift;
  let blockStrides = select(vec2u(4 * quads + 1, 1), vec2u(1, 4 * quads + 1), operand.isDepthContiguous);
  let position = vec2i(vec2u(row, 4 * quad));
  let step = vec2i(i32(rowStep), 0);
  return Loader(
    select(position.yx, position, operand.isDepthContiguous),
    select(step.yx, step, operand.isDepthContiguous),
    select(vec2i(1, operand.stride), vec2i(operand.stride, 1), operand.isDepthContiguous),
    (row >> 2) * blockStrides.x + quad * blockStrides.y + (row & 3) * quads,
    (rowStep >> 2) * blockStrides.x,
  );
}

fn loadVector(operand: Operand, loader: Loader, offset: vec2i, depthEnd: i32) -> vec4f {
  let position = loader.position + offset;
  let remaining = vec2i(operand.count, depthEnd) - position;
  var vector = vec4f();
  if (min(remaining.x, remaining.y) > 0) {
    vector = fetch(operand.source, operand.start + position.x * loader.strides.x + position.y * loader.strides.y);
  }
  if (!IS_ALIGNED) {
    vector = select(vec4f(), vector, vec4i(0, 1, 2, 3) < vec4i(select(remaining.x, remaining.y, operand.isDepthContiguous)));
  }
  return vector;
}

// The lane's sums over the depth from `depthStart` up to `depthEnd`. All lanes must call it together, and it ends with
// a barrier. `sumsColumns` needs a right side that is not `isDepthContiguous`.
fn multiply(left: Operand, right: Operand, depthStart: i32, depthEnd: i32, sumsColumns: bool, lane: i32) -> Sums {
  let n = u32(lane) & (LANES - 1);
  let corner = getLaneCorner(lane) >> vec2u(2);
  let leftLoader = createLoader(left, n, ROW_QUADS);
  let rightLoader = createLoader(right, n, COLUMN_QUADS);
  var sums = Sums();
  // Each iteration prefetches the slice at `next` into registers while it multiplies the one before.
  for (var next = depthStart; ; next += TILE_DEPTH) {
    var nextLeft: array<vec4f, LEFT_LOADS>;
    var nextRight: array<vec4f, RIGHT_LOADS>;
    for (var i = 0; i < LEFT_LOADS; i++) { // unroll
      nextLeft[i] = loadVector(left, leftLoader, vec2i(0, next) + i * leftLoader.step, depthEnd);
    }
    for (var i = 0; i < RIGHT_LOADS; i++) { // unroll
      nextRight[i] = loadVector(right, rightLoader, vec2i(0, next) + i * rightLoader.step, depthEnd);
    }
    if (next > depthStart) {
      multiplySlices(&sums, corner, !left.isDepthContiguous, right.isDepthContiguous);
      if (sumsColumns && n < COLUMN_QUADS) {
        for (var k = 0u; k < TILE_DEPTH; k++) {
          columnSums += vec4f(rightSlice[k * COLUMN_QUADS + (k >> 2) + n]);
        }
      }
    }
    workgroupBarrier();
    if (next >= depthEnd) {
      break;
    }
    for (var i = 0; i < LEFT_LOADS; i++) { // unroll
      leftSlice[leftLoader.sliceIndex + i * leftLoader.sliceStep] = vec4<Scalar>(nextLeft[i]);
    }
    for (var i = 0; i < RIGHT_LOADS; i++) { // unroll
      rightSlice[rightLoader.sliceIndex + i * rightLoader.sliceStep] = vec4<Scalar>(nextRight[i]);
    }
    workgroupBarrier();
  }
  return sums;
}

// Adds the product of the two slices to `sums`. In float16, only one slice's terms are summed at that precision.
fn multiplySlices(sums: ptr<function, Sums>, corner: vec2u, transposesLeft: bool, transposesRight: bool) {
  var sliceSums = array<Block, BLOCK_COUNT>();
  for (var block = 0; block < BLOCK_COUNT; block++) { // unroll
    if (!IS_HALF) {
      sliceSums[block] = Block((*sums)[block]);
    }
  }
  for (var quad = 0u; quad < DEPTH_QUADS; quad++) {
    for (var c = 0; c < COLUMN_BLOCKS; c++) { // unroll
      let j = quad * (TILE_COLUMNS + 1) + corner.y + c * LANE_COLUMNS;
      // Indexed [k][column].
      var b = Block(rightSlice[j], rightSlice[j + COLUMN_QUADS], rightSlice[j + 2 * COLUMN_QUADS], rightSlice[j + 3 * COLUMN_QUADS]);
      if (transposesRight) {
        b = transpose(b);
      }
      for (var r = 0; r < ROW_BLOCKS; r++) { // unroll
        let i = quad * (TILE_ROWS + 1) + corner.x + r * LANE_ROWS;
        // Indexed [row][k].
        var a = Block(leftSlice[i], leftSlice[i + ROW_QUADS], leftSlice[i + 2 * ROW_QUADS], leftSlice[i + 3 * ROW_QUADS]);
        if (transposesLeft) {
          a = transpose(a);
        }
        let before = sliceSums[c * ROW_BLOCKS + r];
        sliceSums[c * ROW_BLOCKS + r] = Block(
          fma(a[0].wwww, b[3], fma(a[0].zzzz, b[2], fma(a[0].yyyy, b[1], fma(a[0].xxxx, b[0], before[0])))),
          fma(a[1].wwww, b[3], fma(a[1].zzzz, b[2], fma(a[1].yyyy, b[1], fma(a[1].xxxx, b[0], before[1])))),
          fma(a[2].wwww, b[3], fma(a[2].zzzz, b[2], fma(a[2].yyyy, b[1], fma(a[2].xxxx, b[0], before[2])))),
          fma(a[3].wwww, b[3], fma(a[3].zzzz, b[2], fma(a[3].yyyy, b[1], fma(a[3].xxxx, b[0], before[3])))),
        );
      }
    }
  }
  for (var block = 0; block < BLOCK_COUNT; block++) { // unroll
    if (IS_HALF) {
      (*sums)[block] += mat4x4f(sliceSums[block]);
    } else {
      (*sums)[block] = mat4x4f(sliceSums[block]);
    }
  }
}
