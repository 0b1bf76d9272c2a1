import { type ReactNode, useEffect } from "react";
import { counted } from "../common/format";
import { StepHeading } from "../common/step-heading";
import { SetupLink } from "../share/setup-link";
import { goTo } from "../state/navigation";
import { changedSettings, chosenModel, loadCatalog } from "../state/setup";
import { isSameData, type LoadedData, showError, sourceName, useLab } from "../state/store";
import { Advanced } from "./advanced";
import { ReadyOffer } from "./encoders/ready-offer";
import { StartButton } from "./encoders/start-button";
import { ChosenSurvey, useSurvey } from "./encoders/use-survey";
import { ModelPicker } from "./model-picker";
import { RunPanel } from "./run-panel";
import "./train.css";

export default function TrainStep({ data }: { data: LoadedData }): ReactNode {
  const catalog = useLab((state) => state.catalog);
  const running = useLab((state) => state.run !== null);
  const trained = useLab(({ model }) => isSameData(model?.trainedOn, data));
  const setup = useLab((state) => state.setup);
  const card = catalog && chosenModel(catalog, setup);
  const survey = useSurvey(card, card ? changedSettings(setup, card.id) : {});
  useEffect(() => {
    loadCatalog().catch(showError);
  }, []);

  const { usable, classes, problem } = data.summary;
  const lead = `${counted(usable, "text")} in ${counted(classes.length, "class", "classes")}, from ${sourceName(data.files)}.`;
  const finished = trained && !running;
  return (
    <ChosenSurvey value={survey}>
      <StepHeading title="Train a model" lead={problem ?? lead}>
        <SetupLink />
        <StartButton quiet={finished}>{finished ? "Train again" : "Train"}</StartButton>
        {finished && (
          <button type="button" className="primary" onClick={() => goTo("results")}>
            See the results
          </button>
        )}
      </StepHeading>
      <RunPanel />
      {catalog && (
        <fieldset className="stack setup" disabled={running}>
          <ModelPicker catalog={catalog} />
          <Advanced catalog={catalog} />
          <ReadyOffer />
        </fieldset>
      )}
    </ChosenSurvey>
  );
}
