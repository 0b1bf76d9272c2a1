import { LESSON_MODEL, LESSON_SETTINGS } from "../../basics/lesson-model";
import { openSample } from "../state/data-actions";
import { train } from "../state/run-actions";
import { changeSetup } from "../state/setup";
import { useLab } from "../state/store";

/** Trains a network on the sample that is small enough for a slow laptop on a slow line. */
export async function startLesson(): Promise<void> {
  // The lesson describes the sample with its default set-up.
  await openSample({});
  const { data, setup } = useLab.getState();
  if (!data?.isSample) return;
  // Trying a GPU would take longer than the run.
  changeSetup({
    architecture: LESSON_MODEL,
    backend: "cpu",
    modelSettings: { ...setup.modelSettings, [LESSON_MODEL]: LESSON_SETTINGS },
  });
  await train();
}

// Nobody chose the lesson's network, so their own data goes back to the recommended model.
useLab.subscribe(({ data, setup }, before) => {
  if (!before.data?.isSample || data?.isSample) return;
  const { [LESSON_MODEL]: settings, ...modelSettings } = setup.modelSettings;
  if (JSON.stringify(settings) !== JSON.stringify(LESSON_SETTINGS)) return;
  const architecture = setup.architecture === LESSON_MODEL ? null : setup.architecture;
  changeSetup({ architecture, modelSettings, backend: setup.backend === "cpu" ? "auto" : setup.backend });
});
