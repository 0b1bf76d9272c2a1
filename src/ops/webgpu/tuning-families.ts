import { denseForwardTuning, denseGradientTuning, precisionTuning } from "../dense/tuning";
import type { KernelChoices } from "../engine";
import { residualNormTuning } from "../residual-norm/webgpu";
import { scanTuning } from "../scan/tuning";
import type { DeviceCapabilities, TuningFamily } from "./tuning-family";

/** In tuning order. Precision comes last, as it is timed with the tiling that was selected. */
export const TUNING_FAMILIES: TuningFamily[] = [
  scanTuning,
  denseForwardTuning,
  denseGradientTuning,
  residualNormTuning,
  precisionTuning,
];

/** Those of `choices` that name a shape class and a candidate that this device can run. */
export function selectValidChoices(device: DeviceCapabilities, choices: KernelChoices): KernelChoices {
  return Object.fromEntries(
    Object.entries(choices).filter(([shapeClass, candidate]) =>
      TUNING_FAMILIES.some(
        (family) => Object.hasOwn(family.shapeClasses, shapeClass) && family.listCandidates(device).includes(candidate),
      ),
    ),
  );
}
