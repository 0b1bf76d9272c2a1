import { type ReactNode, useRef, useState } from "react";
import { Panel } from "../../common/panel";
import { Downloads } from "../downloads";
import { Swatch } from "./looks";
import { pngOf, svgOf } from "./picture";
import { Plot, type PlotSpec } from "./plot";

interface Props extends PlotSpec {
  title: string;
  caption: string;
  /** A downloaded picture has this under its title, as it must stand alone: the data, the class and so on. */
  detail: string;
  tools?: ReactNode;
}

const PICTURES = { SVG: svgOf, PNG: pngOf };

/** A plot with its caption, a legend whose entries hide their series, and its downloads. */
export function Figure({ title, caption, detail, tools, x, y, series }: Props): ReactNode {
  const figure = useRef<HTMLElement>(null);
  const [hidden, setHidden] = useState<string[]>([]);
  async function picture(format: keyof typeof PICTURES): Promise<File> {
    const blob = await PICTURES[format](figure.current as HTMLElement, title, detail);
    return new File([blob], `${title.replaceAll(" ", "-")}.${format}`.toLowerCase());
  }
  return (
    <Panel title={title} caption={caption} tools={tools}>
      <figure ref={figure} className="plot-figure">
        <div className="plot" style={y.names && { height: `${4 + 2.2 * y.names.length}rem` }}>
          <Plot
            title={`${title}: ${detail}`}
            x={x}
            y={y}
            series={series.filter(({ name }) => !hidden.includes(name))}
          />
        </div>
        <div className="legend">
          {series.map(({ name, look, kind }) => {
            const shown = !hidden.includes(name);
            const toggle = (): void => setHidden(shown ? [...hidden, name] : hidden.filter((other) => other !== name));
            return (
              <button key={name} type="button" aria-pressed={shown} title={shown ? "Hide" : "Show"} onClick={toggle}>
                <Swatch look={look} line={kind !== "dots"} />
                {name}
              </button>
            );
          })}
        </div>
      </figure>
      <Downloads what="Chart" formats={["SVG", "PNG"]} make={picture} />
    </Panel>
  );
}
