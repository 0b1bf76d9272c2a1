import { settingValue } from "../../basics/setting-value";
import type { ModelCard } from "../../lab/session";
import { settingSchemas } from "../common/schema-fields";
import type { Settings } from "../state/store";
import type { CompareState } from "./store";

type Sweep = NonNullable<CompareState["sweep"]>;

const FACTORS = [0.25, 0.5, 1, 2, 4];
const STEPS_FROM_ZERO = [0, 0.1, 0.2, 0.4];
const STEPS_FROM_NONE = [0, 10, 100, 1000];
/** They bound a run, and say little about the model. */
const LIMITS = ["epochs", "patience"];

/** Every option of a setting, or numbers around the value in force. */
export function suggestSweep(card: ModelCard, changed: Settings, setting: string): Sweep {
  const schema = settingSchemas(card)[setting];
  const options = schema.type === "boolean" ? [false, true] : schema.enum;
  if (options) return { setting, values: options.join(", ") };
  if (schema.type === "string") return { setting, values: String(changed[setting] ?? card.defaults[setting]) };
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const whole = schema.type === "integer";
  const now = (changed[setting] ?? card.defaults[setting]) as number;
  const near = now === 0 ? (whole ? STEPS_FROM_NONE : STEPS_FROM_ZERO) : FACTORS.map((factor) => factor * now);
  const values = near
    .map((value) => Math.min(maximum, Math.max(minimum, whole ? Math.round(value) : Number(value.toPrecision(6)))))
    .filter((value) => value > exclusiveMinimum && value < exclusiveMaximum);
  return { setting, values: [...new Set(values)].join(", ") };
}

/** The user's sweep if this model has its setting, and otherwise one of the model's own numbers. */
export function sweepOf(sweep: Sweep | null, card: ModelCard, changed: Settings): Sweep {
  const schemas = settingSchemas(card);
  if (sweep && sweep.setting in schemas) return sweep;
  const keys = Object.keys(schemas).filter((key) => !LIMITS.includes(key));
  return suggestSweep(card, changed, keys.findLast((key) => schemas[key].type === "number") ?? keys[0]);
}

export function parseValues(text: string): (string | number | boolean)[] {
  return text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(settingValue);
}
