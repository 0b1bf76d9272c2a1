import { type ReactNode, useMemo } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import type { Band, Breakdown, Scope } from "../../lab/understand/types";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import { useSelection } from "../state/selection";
import type { LoadedData, PageModel } from "../state/store";
import { ClassTable } from "./class-table";
import { ConfidencePanels } from "./confidence-panels";
import { ConfusionPanel } from "./confusion-panel";
import { LabelsPanel } from "./labels/labels-panel";
import { SlicesPanel } from "./slices-panel";
import { isNarrowed, TABS, type TabName, useResultsView, useScope } from "./store";
import { TestTexts } from "./test-texts";
import { WordsPanel } from "./words-panel";
import "../common/tabs.css";
import "./explorer.css";

/** Several ways into the test texts, beside the one list that they all choose from. */
export function Explorer({ model, trainedOn }: { model: PageModel; trainedOn: LoadedData }): ReactNode {
  const tab = useResultsView((state) => state.tab);
  return (
    <Tabs
      className="tabs explorer"
      selectedKey={tab}
      onSelectionChange={(key) => useResultsView.setState({ tab: key as TabName })}
    >
      <TabList aria-label="Ways to look closer">
        {Object.entries(TABS).map(([name, title]) => (
          <Tab key={name} id={name}>
            {title}
          </Tab>
        ))}
      </TabList>
      <div className="columns">
        <TabPanel id="mistakes">
          <Mistakes model={model} />
        </TabPanel>
        <TabPanel id="slices">
          <SlicesPanel accuracy={model.report.evaluation.accuracy.value} />
        </TabPanel>
        <TabPanel id="words">
          <WordsPanel classes={model.classes} testRows={model.report.rows.test} />
        </TabPanel>
        <TabPanel id="confidence">
          <ConfidencePanels />
        </TabPanel>
        <TabPanel id="labels">
          <LabelsPanel model={model} trainedOn={trainedOn} />
        </TabPanel>
        {tab !== "labels" && <TestTexts model={model} />}
      </div>
    </Tabs>
  );
}

/** Null where the report already has the answer. */
async function askForBreakdown({ scope, band }: { scope: Scope; band: Band | null }): Promise<Breakdown | null> {
  return isNarrowed(scope) || band ? part("understand").breakdown(scope, band) : null;
}

function Mistakes({ model }: { model: PageModel }): ReactNode {
  const scope = useScope();
  const band = useSelection((state) => state.band);
  const question = useMemo(() => ({ scope, band }), [scope, band]);
  const answer = useLatest(question, askForBreakdown);
  const evaluation = answer?.value ?? model.report.evaluation;
  return (
    <>
      <ConfusionPanel evaluation={evaluation} classes={model.classes} isNarrowed={Boolean(answer?.value)} />
      <ClassTable evaluation={evaluation} classes={model.classes} isNarrowed={Boolean(answer?.value)} />
    </>
  );
}
