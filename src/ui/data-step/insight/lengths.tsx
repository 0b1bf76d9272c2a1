import { type ReactNode, Suspense, useMemo } from "react";
import type { ClassProfile, DataProfile, DataSummary } from "../../../lab/session";
import { classColour, classStyle } from "../../common/class-colours";
import { ClassName } from "../../common/class-name";
import { count } from "../../common/format";
import { Panel } from "../../common/panel";
import { modelClasses } from "../model-classes";
import { lengthCaption, mean, structureCaption } from "./captions";
import { LengthPlot } from "./load-plots";

/** One for each line, so that colour is not all that tells them apart. */
const DASHES = ["none", "8 3", "2 3", "10 3 2 3", "4 4", "16 4", "8 3 2 3 2 3", "2 7"];
const MAX_TABLE_ROWS = 50;

interface Props {
  profile: DataProfile;
  summary: DataSummary;
}

/** In their own order. */
function largest({ classes }: DataProfile, limit: number): ClassProfile[] {
  const kept = new Set(classes.toSorted((a, b) => b.rows - a.rows).slice(0, limit));
  return classes.filter((item) => kept.has(item) && item.sampledRows > 0);
}

function scope(what: string, shown: number, all: number): ReactNode {
  return <small>{shown < all ? `${what}, for the ${shown} largest of ${count(all)} classes` : what}</small>;
}

export function Lengths({ profile, summary }: Props): ReactNode {
  const classes = useMemo(() => modelClasses(summary), [summary]);
  const lines = useMemo(
    () =>
      largest(profile, DASHES.length).map((item, i) => ({
        ...item,
        colour: classColour(classes, item.name),
        dash: DASHES[i],
      })),
    [profile, classes],
  );
  return (
    <Panel
      title="Length"
      caption={lengthCaption(lines)}
      tools={scope("share of texts with at most so many tokens", lines.length, profile.classes.length)}
    >
      <div className="plot">
        <Suspense>
          <LengthPlot lines={lines} />
        </Suspense>
      </div>
      <ul className="plot-legend">
        {lines.map(({ name, medianTokens, colour, dash }) => (
          <li key={name}>
            <svg width={36} height={8} aria-hidden="true">
              <path d="M0 4H36" stroke={colour} strokeDasharray={dash} strokeWidth={2} />
            </svg>
            <ClassName classes={classes} name={name} /> <small>median {count(medianTokens ?? 0)}</small>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Structure({ profile, summary }: Props): ReactNode {
  const classes = modelClasses(summary);
  const shown = largest(profile, MAX_TABLE_ROWS);
  const features = profile.structuralFeatures;
  const highest = features.map((_, i) => Math.max(...shown.map(({ structure }) => structure?.[i] ?? 0)));
  return (
    <Panel
      title="Style"
      caption={structureCaption(shown, features)}
      tools={scope("mean in a text, before preprocessing", shown.length, profile.classes.length)}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach it to scroll it. */}
      <div className="scroll" tabIndex={0}>
        <table className="table structure">
          <thead>
            <tr>
              <th scope="col">Class</th>
              {features.map((feature) => (
                <th key={feature} scope="col">
                  {feature}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ name, structure }) => (
              <tr key={name}>
                <th scope="row">
                  <ClassName classes={classes} name={name} />
                </th>
                {structure?.map((value, i) => (
                  <td key={features[i]}>
                    {mean(value)}
                    <span
                      className="bar"
                      style={classStyle(classes, name, mean(value) === mean(0) ? 0 : value / highest[i])}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
