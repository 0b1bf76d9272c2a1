import type { ReactNode } from "react";
import type { DataProfile, DataSummary } from "../../../lab/session";
import { classStyle } from "../../common/class-colours";
import { ClassName } from "../../common/class-name";
import { percent } from "../../common/format";
import { Panel } from "../../common/panel";
import { modelClasses } from "../model-classes";
import { tellingCaption } from "./captions";
import type { ShowRows } from "./rows";
import { TermButton } from "./term-button";

interface Props {
  profile: DataProfile;
  summary: DataSummary;
  onShowRows: ShowRows;
}

export function TellingWords({ profile, summary, onShowRows }: Props): ReactNode {
  const classes = modelClasses(summary);
  const words = profile.tellingWords;
  return (
    <Panel title="Words that tell the classes apart" caption={tellingCaption(profile)}>
      <div className="scroll telling">
        <table className="table">
          <thead>
            <tr>
              <th scope="col">Token</th>
              <th scope="col">Points to</th>
              <th scope="col" className="number">
                In it
              </th>
              <th scope="col" className="number">
                Elsewhere
              </th>
              <th scope="col" className="information">
                Mutual information, bits
              </th>
            </tr>
          </thead>
          <tbody>
            {words.map(({ term, label, bits, shareInClass, shareElsewhere }) => (
              <tr key={term}>
                <th scope="row">
                  <TermButton term={term} onClick={() => onShowRows({ subset: { term } })} />
                </th>
                <td>
                  <ClassName classes={classes} name={profile.classes[label].name} />
                </td>
                <td className="number">{percent(shareInClass)}</td>
                <td className="number">{percent(shareElsewhere)}</td>
                <td className="information">
                  <div>
                    <span
                      className="bar"
                      style={classStyle(classes, profile.classes[label].name, bits > 0 ? bits / words[0].bits : 0)}
                    />
                    <small>{Math.max(0, bits).toFixed(3)}</small>
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>
        A token is a word, number or mark. Mutual information is how much knowing that it is there tells of the label.
      </small>
    </Panel>
  );
}
