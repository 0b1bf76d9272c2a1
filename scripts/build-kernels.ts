// Compiles the SIMD kernels twice: with relaxed SIMD's fused multiply-add, and without, for Safari.
import { mkdir } from "node:fs/promises";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { Transform } from "assemblyscript/transform";

const FEATURES = { plain: "simd,threads", relaxed: "simd,threads,relaxed-simd" };

/** A call spills every vector register, and the default limit leaves the activations as calls. */
class InlineSmallFunctions extends Transform {
  override afterCompile(module: binaryen.Module): void {
    binaryen.setAlwaysInlineMaxSize(160);
    module.runPasses(["inlining-optimizing"]);
  }
}

await mkdir("public/generated", { recursive: true });
for (const [build, features] of Object.entries(FEATURES)) {
  const { error } = await asc.main(
    [
      "src/ops/cpu/kernels.as.ts",
      ...["--outFile", `public/generated/kernels-${build}.wasm`],
      ...["--enable", features],
      // Warning 112 is about passing vectors to JavaScript, which no kernel does.
      ...["--disableWarning", "112"],
      // --debug only keeps the functions' names, for profilers.
      ...["--runtime", "stub", "--noAssert", "--use", "abort=", "-O3", "--debug"],
      ...["--importMemory", "--noExportMemory", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536"],
    ],
    { stdout: process.stdout, stderr: process.stderr, transforms: [new InlineSmallFunctions()] },
  );
  if (error) throw error;
}
