import type { SharedSetup } from "../../lab/share/setup";
import { openSample, openUrl, reread } from "../state/data-actions";
import { load, loadsFinished } from "../state/loading";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { changeSetup, loadCatalog } from "../state/setup";
import { useLab } from "../state/store";
import { setUpModel } from "../train-step/recipes";

async function adopt(fragment: string): Promise<SharedSetup | undefined> {
  let adopted: SharedSetup | undefined;
  await load("Opening the link", async () => {
    const [setup, catalog] = await Promise.all([part("viewer").readSetupLink(fragment), loadCatalog()]);
    const { entry, seed, testShare } = setup.plan;
    changeSetup({ seed, testShare, preset: null });
    setUpModel(catalog, entry.model.toLowerCase(), entry.settings);
    adopted = setup;
  });
  return adopted;
}

/** Sets up the run that a link for a class describes, and starts nothing. */
export async function openSetupLink(fragment: string): Promise<void> {
  const setup = await adopt(fragment);
  if (!setup) return;
  const { data, plan } = setup;
  if (data === null) {
    const message = "The link has set the model, its settings and the seed. Now open the file that you were given.";
    useLab.setState({ notice: { tone: "info", message } });
    return;
  }
  await (data === "sample" ? openSample({}) : openUrl(data, {}));
  if (!useLab.getState().data) return;
  if (Object.keys(plan.read).length > 0) reread(() => plan.read);
  await loadsFinished();
  const { notice, data: opened } = useLab.getState();
  if (!notice && opened?.summary.problem === null) goTo("train");
}
