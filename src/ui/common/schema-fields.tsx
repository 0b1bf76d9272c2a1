import type { ReactNode } from "react";
import type { ModelCard } from "../../lab/session";
import type { Settings } from "../state/store";
import { CheckField } from "./check-field";
import { NumberField } from "./number-field";
import { SelectField } from "./select-field";
import { TextField } from "./text-field";

/** The part of JSON Schema that settings use. */
interface SettingSchema {
  type: string;
  title: string;
  description: string;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

export function settingSchemas(card: ModelCard): Record<string, SettingSchema> {
  return card.settingsSchema.properties as unknown as Record<string, SettingSchema>;
}

interface Props {
  card: ModelCard;
  keys: string[];
  /** What the user has changed. */
  changed: Settings;
  onChange(changed: Settings): void;
}

/** A form for some of an architecture's settings, made from its schema. */
export function SchemaFields({ card, keys, changed, onChange }: Props): ReactNode {
  const defaults: Settings = { ...card.defaults };
  const schemas = settingSchemas(card);
  function set(key: string, value: unknown): void {
    const { [key]: _old, ...others } = changed;
    onChange(value === defaults[key] ? others : { ...others, [key]: value });
  }
  return (
    <div className="fields">
      {keys.map((key) => (
        <SchemaField
          key={`${card.id}.${key}`}
          schema={schemas[key]}
          value={changed[key] ?? defaults[key]}
          onChange={(value) => set(key, value)}
        />
      ))}
    </div>
  );
}

interface FieldProps {
  schema: SettingSchema;
  value: unknown;
  onChange(value: unknown): void;
}

function SchemaField({ schema, value, onChange }: FieldProps): ReactNode {
  const shared = { label: schema.title, hint: schema.description, onChange };
  if (schema.enum) {
    const options = schema.enum.map((option) => ({ value: option, label: String(option) }));
    return <SelectField {...shared} options={options} value={value} />;
  }
  if (schema.type === "string") return <TextField {...shared} value={value as string} />;
  if (schema.type === "boolean") return <CheckField {...shared} value={value as boolean} />;
  return (
    <NumberField
      {...shared}
      value={value as number}
      whole={schema.type === "integer"}
      min={schema.minimum ?? schema.exclusiveMinimum}
      max={schema.maximum ?? schema.exclusiveMaximum}
    />
  );
}
