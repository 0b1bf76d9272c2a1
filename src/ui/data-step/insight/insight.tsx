import { type ReactNode, useRef, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import type { Catalog, DataProfile, RowChecks } from "../../../lab/session";
import { count, counted } from "../../common/format";
import type { LoadedData } from "../../state/store";
import { ask, type Subject, useFresh, useSubject } from "./ask";
import { rowChecks, textChecks } from "./checks";
import { CommonTerms } from "./common-terms";
import { Health } from "./health";
import { Lengths, Structure } from "./lengths";
import { Pending } from "./pending";
import { Pipeline } from "./pipeline";
import { RankFrequency } from "./rank-frequency";
import { ALL_ROWS, type RowFilter, Rows } from "./rows";
import { TellingWords } from "./telling-words";
import "../../common/tabs.css";
import "./insight.css";

const TABS = {
  words: "Words",
  style: "Length and style",
  health: "Health",
  pipeline: "Preprocessing",
  rows: "All rows",
};
type TabName = keyof typeof TABS;

/** What the user chose within one reading of the data. */
interface Choices {
  filter: RowFilter;
  /** The text to follow through the pipeline, or null for an example. */
  text: string | null;
}
const NO_CHOICES: Choices = { filter: ALL_ROWS, text: null };

const askForProfile = ({ settings }: Subject): Promise<DataProfile> => ask("profile", settings);
const askForChecks = (): Promise<RowChecks> => ask("checkRows");

export default function Insight({ data, catalog }: { data: LoadedData; catalog: Catalog }): ReactNode {
  const subject = useSubject(data, catalog);
  const profile = useFresh(subject, askForProfile);
  const checks = useFresh(data, askForChecks);
  const [tab, setTab] = useState<TabName>("words");
  const [chosen, setChosen] = useState({ ...NO_CHOICES, data });
  const choices = chosen.data === data ? chosen : NO_CHOICES;
  const choose = (change: Partial<Choices>): void => setChosen({ ...choices, ...change, data });
  const tabList = useRef<HTMLDivElement>(null);

  /** The control that was used goes away with its tab, so the focus moves to the new one. */
  function open(name: TabName, change: Partial<Choices>): void {
    choose(change);
    setTab(name);
    tabList.current?.querySelector<HTMLElement>(`[data-key=${name}]`)?.focus();
  }
  const showRows = (filter: Partial<RowFilter>): void => open("rows", { filter: { ...ALL_ROWS, ...filter } });

  const { value } = profile;
  const { summary } = data;
  const found = [...(checks.value ? rowChecks(checks.value, summary) : []), ...(value ? textChecks(value) : [])];
  const waiting = (
    <p className="panel caption">
      <Pending answer={profile} doing="Reading the texts" />
    </p>
  );
  return (
    <Tabs className="tabs insight" selectedKey={tab} onSelectionChange={(key) => setTab(key as TabName)}>
      <header>
        <h2>What is in the texts</h2>
        {value && value.sampledRows < value.rows && (
          <small>
            Charts and word counts describe a random {count(value.sampledRows)} of the {counted(value.rows, "text")}.
          </small>
        )}
      </header>
      <TabList ref={tabList} aria-label="What is in the texts">
        {Object.entries(TABS).map(([name, title]) => (
          <Tab key={name} id={name}>
            {title}
            {name === "health" && found.some(({ tone }) => tone === "warning") && (
              <span className="check-mark warning" role="img" aria-label="has warnings" />
            )}
          </Tab>
        ))}
      </TabList>
      <TabPanel id="words">
        {value ? (
          <>
            <div className="columns">
              <TellingWords profile={value} summary={summary} onShowRows={showRows} />
              <RankFrequency profile={value} />
            </div>
            <CommonTerms subject={subject} onShowRows={showRows} />
          </>
        ) : (
          waiting
        )}
      </TabPanel>
      <TabPanel id="style">
        {value ? (
          <>
            <Lengths profile={value} summary={summary} />
            <Structure profile={value} summary={summary} />
          </>
        ) : (
          waiting
        )}
      </TabPanel>
      <TabPanel id="health">
        <Health subject={subject} found={found} profile={profile} checks={checks} onShowRows={showRows} />
      </TabPanel>
      <TabPanel id="pipeline">
        <Pipeline
          subject={subject}
          catalog={catalog}
          profile={profile}
          text={choices.text}
          onType={(text) => choose({ text })}
          onPickRow={() => open("rows", {})}
        />
      </TabPanel>
      <TabPanel id="rows">
        <Rows
          subject={subject}
          filter={choices.filter}
          sampledRows={value?.sampledRows}
          onFilter={(filter) => choose({ filter })}
          onTrace={(text) => open("pipeline", { text })}
        />
      </TabPanel>
    </Tabs>
  );
}
