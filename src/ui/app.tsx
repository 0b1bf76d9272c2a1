import { lazy, type ReactNode, Suspense, useDeferredValue, useEffect } from "react";
import { ErrorBoundary } from "./error-boundary";
import { Messages } from "./messages";
import { StartScreen } from "./start/start-screen";
import { type LabState, type Screen, useLab } from "./state/store";
import { SCREEN_NAMES, TopBar } from "./top-bar";
import { loadCharts } from "./train-step/load-charts";
import "./app.css";

type Shown = Screen | "start" | "none";

const STEP_CODE = {
  data: () => import("./data-step/data-step"),
  train: () => import("./train-step/train-step"),
  compare: () => import("./compare-step/compare-step"),
  results: () => import("./results-step/results-step"),
  explain: () => import("./explain-step/explain-step"),
  use: () => import("./use-step/use-step"),
  library: () => import("./library/library-screen"),
};
const DataStep = lazy(STEP_CODE.data);
const TrainStep = lazy(STEP_CODE.train);
const CompareStep = lazy(STEP_CODE.compare);
const ResultsStep = lazy(STEP_CODE.results);
const ExplainStep = lazy(STEP_CODE.explain);
const UseStep = lazy(STEP_CODE.use);
const LibraryScreen = lazy(STEP_CODE.library);

export function App(): ReactNode {
  // Deferred, a screen stays until the next one's code has come.
  const screen = useDeferredValue(useLab(shownScreen));
  const begun = screen !== "start";
  useEffect(() => {
    document.title =
      screen === "start" || screen === "none" ? "Sentiment Lab" : `${SCREEN_NAMES[screen]} · Sentiment Lab`;
  }, [screen]);
  useEffect(() => {
    // Fetched early, the later steps open at once and outlast a lost connection. A failure shows when one is opened.
    if (begun) Promise.allSettled([...Object.values(STEP_CODE), loadCharts].map((load) => load()));
  }, [begun]);
  return (
    <>
      <TopBar />
      <Messages />
      <main>
        <Suspense>
          <ErrorBoundary key={screen}>
            <Content name={screen} />
          </ErrorBoundary>
        </Suspense>
      </main>
    </>
  );
}

function shownScreen({ step, data, restoring }: LabState): Shown {
  if (restoring) return "none";
  return step === "data" && !data ? "start" : step;
}

function Content({ name }: { name: Shown }): ReactNode {
  const data = useLab((state) => state.data);
  const model = useLab((state) => state.model);
  if (name === "none") return null;
  if (name === "library") return <LibraryScreen />;
  if (name === "data" && data) return <DataStep data={data} />;
  if (name === "train" && data) return <TrainStep data={data} />;
  if (name === "compare") return <CompareStep />;
  if (name === "results" && model) return <ResultsStep key={model.id} model={model} />;
  if (name === "explain" && model) return <ExplainStep key={model.id} model={model} />;
  if (name === "use" && model) return <UseStep model={model} />;
  return <StartScreen />;
}
