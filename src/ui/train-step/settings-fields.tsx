import type { ReactNode } from "react";
import type { Catalog, ModelCard } from "../../lab/session";
import { SchemaFields, settingSchemas } from "../common/schema-fields";
import type { Settings } from "../state/store";
import { hasEncoder } from "./encoders/use-survey";

const ENCODER_KEYS = ["checkpoint", "mode", "encoderBudget"];

interface Props {
  catalog: Catalog;
  card: ModelCard;
  changed: Settings;
  onChange(changed: Settings): void;
}

/** Every setting of one model: its own, then the text pipeline's. */
export function SettingsFields({ catalog: { textSettingKeys }, ...form }: Props): ReactNode {
  const hidden = [...textSettingKeys, ...(hasEncoder(form.card, form.changed) ? [] : ENCODER_KEYS)];
  const ownKeys = Object.keys(settingSchemas(form.card)).filter((key) => !hidden.includes(key));
  return (
    <>
      <h3>{form.card.name}</h3>
      <SchemaFields {...form} keys={ownKeys} />
      {!form.card.pretrained && (
        <>
          <h3>Preparing the text</h3>
          <SchemaFields {...form} keys={textSettingKeys} />
        </>
      )}
    </>
  );
}
