import { type ReactNode, useId, useMemo } from "react";
import type { Catalog, Diagram, ModelCard } from "../../lab/session";
import { Panel } from "../common/panel";
import { type Answer, useLatest } from "../common/use-latest";
import { changedSettings, changeSetup, chosenModel } from "../state/setup";
import { type Settings, useLab } from "../state/store";
import { inWorker } from "../state/worker";
import { DiagramBlocks, DiagramSketch } from "./diagram";
import { EncoderSetup } from "./encoders/encoder-setup";
import { StartButton } from "./encoders/start-button";
import { modelGroups } from "./model-groups";
import { PresetNote, PresetSelect } from "./presets";
import { VectorFile } from "./vector-file";

const FIRST_ENCODER = "minilm";

interface Design {
  id: string;
  settings: Settings;
}

const askForDiagram = ({ id, settings }: Design): Promise<Diagram> =>
  inWorker((session) => session.diagram(id, settings));

export function ModelPicker({ catalog }: { catalog: Catalog }): ReactNode {
  const setup = useLab((state) => state.setup);
  const chosen = chosenModel(catalog, setup);
  const design = useMemo(() => ({ id: chosen.id, settings: changedSettings(setup, chosen.id) }), [chosen, setup]);
  const diagram = useLatest(design, askForDiagram);
  return (
    <Panel
      title="Architecture"
      caption="Start with the recommended one. To see which suits your data best, use the Compare step."
      tools={<PresetSelect catalog={catalog} />}
    >
      <PresetNote catalog={catalog} />
      <div className="model-groups" role="radiogroup" aria-label="Architecture">
        {modelGroups(catalog).map(({ title, cards }) => (
          <div key={title}>
            <small className="group-name">{title}</small>
            <div className="model-cards">
              {cards.map((card) => (
                <Card
                  key={card.id}
                  card={card}
                  checked={card === chosen}
                  recommended={card.id === catalog.defaultModel}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
      <Inside card={chosen} described={chosen.id === catalog.defaultModel} diagram={diagram}>
        <EncoderSetup catalog={catalog} card={chosen} changed={design.settings} />
      </Inside>
      <VectorFile settings={[design.settings]} />
    </Panel>
  );
}

interface InsideProps {
  card: ModelCard;
  /** True if its card already shows its summary. */
  described: boolean;
  diagram?: Answer<Design, Diagram>;
  children: ReactNode;
}

function Inside({ card, described, diagram, children }: InsideProps): ReactNode {
  return (
    <figure className="inside">
      <figcaption>
        <div>
          <h3>{card.name}, from text to answer</h3>
          {!described && <p className="caption">{card.summary}</p>}
        </div>
        <StartButton quiet>Train this model</StartButton>
      </figcaption>
      {diagram?.value && <DiagramBlocks diagram={diagram.value} />}
      {diagram?.error && <p className="problem">{diagram.error}</p>}
      {children}
    </figure>
  );
}

function Card({ card, checked, recommended }: { card: ModelCard; checked: boolean; recommended: boolean }): ReactNode {
  const id = useId();
  const design = useMemo(() => ({ id: card.id, settings: {} }), [card]);
  const diagram = useLatest(design, askForDiagram)?.value;
  return (
    <label className={recommended ? "recommended" : undefined} title={card.summary}>
      <input
        type="radio"
        name="architecture"
        value={card.id}
        aria-label={card.name}
        aria-describedby={id}
        checked={checked}
        onChange={() => changeSetup({ architecture: card.id })}
      />
      <DiagramSketch diagram={diagram ?? []} />
      <b>{card.name}</b>
      {card.id === FIRST_ENCODER && <small>Try this one first</small>}
      <small id={id} hidden={!recommended}>
        {card.summary}
      </small>
    </label>
  );
}
