import type { ReactNode } from "react";
import type { Catalog, DataProfile } from "../../../lab/session";
import { count, percent } from "../../common/format";
import { Panel } from "../../common/panel";
import { SchemaFields } from "../../common/schema-fields";
import { changeSetup, chosenModel } from "../../state/setup";
import { useLab } from "../../state/store";
import { type Fresh, type Subject, useFresh } from "./ask";
import { pipelineCaption } from "./captions";
import { askForCoverage } from "./health";
import { Pending } from "./pending";
import { Trace, type TraceProps } from "./trace";
import "./pipeline.css";

interface Props extends TraceProps {
  catalog: Catalog;
  profile: Fresh<DataProfile>;
}

export function Pipeline({ catalog, profile, ...trace }: Props): ReactNode {
  const setup = useLab((state) => state.setup);
  const restore = Object.keys(setup.textSettings).length > 0 && (
    <button type="button" className="link" onClick={() => changeSetup({ textSettings: {} })}>
      Restore the defaults
    </button>
  );
  return (
    <div className="columns pipeline">
      <div className="stack">
        <Totals subject={trace.subject} profile={profile} />
        <Trace {...trace} />
      </div>
      <Panel title="Switches" caption="They act in this order, and the next model trains with them." tools={restore}>
        <SchemaFields
          card={chosenModel(catalog, setup)}
          keys={catalog.textSettingKeys}
          changed={setup.textSettings}
          onChange={(textSettings) => changeSetup({ textSettings })}
        />
      </Panel>
    </div>
  );
}

function Totals({ subject, profile }: { subject: Subject; profile: Fresh<DataProfile> }): ReactNode {
  const coverage = useFresh(subject, askForCoverage);
  const tokens = profile.value?.tokens;
  const share = (value: number | null): string => (value === null ? "no words" : percent(value, 1));
  const figures: Record<string, (side: "before" | "after") => string | undefined> = {
    Tokens: (side) => tokens && count(tokens[side].tokens),
    "Vocabulary (different tokens)": (side) => tokens && count(tokens[side].vocabulary),
    "Words with an English vector": (side) => coverage.value && share(coverage.value[side]),
  };
  const caption = profile.value ? pipelineCaption(profile.value) : <Pending answer={profile} doing="Counting" />;
  return (
    <Panel title="Before and after" caption={caption}>
      <table className="table totals">
        <thead>
          <tr>
            <td />
            <th scope="col" className="number">
              Before
            </th>
            <th scope="col" className="number">
              After
            </th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(figures).map(([name, figure]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td className="number">{figure("before") ?? "…"}</td>
              <td className="number">{figure("after") ?? "…"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {coverage.error && <Pending answer={coverage} doing="Loading the vectors" />}
    </Panel>
  );
}
