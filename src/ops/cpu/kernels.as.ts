// The WebAssembly module's exports: one function for each `kernel(...)` contract.
export { adamUpdate } from "../adam/simd.as";
export { addForward } from "../add/simd.as";
export { attentionBackward, attentionForward } from "../attention/simd.as";
export { addSquares, clipScale } from "../clip/simd.as";
export { copyColumns } from "../concat/simd.as";
export { curveBackward, curveForward } from "../curve/simd.as";
export { activationBackward, denseForward, denseInputGradient, denseWeightGradient } from "../dense/simd.as";
export { embedBackward, embedForward } from "../embed/simd.as";
export {
  embedDenseForward,
  embedDenseInputGradient,
  embedDenseProjectedGradient,
  embedDenseWeightGradient,
} from "../embed-dense/simd.as";
export { maxBackward, maxForward } from "../max-pool/simd.as";
export { poolBackward, poolForward } from "../mean-pool/simd.as";
export { pooledAttentionBackward, pooledAttentionForward } from "../pooled-attention/simd.as";
export { normBackward, normForward } from "../residual-norm/simd.as";
export { scanBackward, scanForward } from "../scan/simd.as";
export { sigmoidLossBackward, sigmoidLossForward } from "../sigmoid-loss/simd.as";
export { lossBackward, lossForward } from "../softmax-loss/simd.as";
export { sparseProduct } from "../sparse-dense/simd.as";
export { windowsBackward, windowsForward } from "../windows/simd.as";
export { word2vecSteps } from "../word2vec/simd.as";
