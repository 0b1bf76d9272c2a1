/** Why a model's report has no test rows. */
export function describeUntestedModel({ distilled }: { distilled?: object }): string {
  return distilled
    ? "Not tested: any of its labelled texts may have trained its teacher."
    : "Not tested: a pretrained classifier, used as it is.";
}
