const DEFAULT_SAMPLES = 5000;

/** Samples times the text's length stays under this, down to `FEWEST_FOR_LONG_TEXT`. */
const CHARACTERS = 20_000_000;
const FEWEST_FOR_LONG_TEXT = 64;
/** Fewer samples than this for each unit would give weights that are mostly noise. */
const SAMPLES_PER_UNIT = 10;

/** Samples times the multiply-adds for the whole text stays under this, down to `FEWEST_FOR_SLOW_MODEL`. */
const WORK = 3e11;
const FEWEST_FOR_SLOW_MODEL = 256;
/** A slow model accepts more noise, so that an ordinary review is still explained word by word. */
const SAMPLES_PER_UNIT_FOR_SLOW_MODEL = 4;

export interface Budget {
  samples: number;
  mostUnits: number;
  /** Why there are fewer samples than usual, if there are. */
  limitedBy: "long-text" | "slow-model" | null;
}

/** It depends on the text and the model, never on a clock, so every device gives the same numbers. */
export function budgetFor(characters: number, work: number): Budget {
  const forText = Math.min(DEFAULT_SAMPLES, Math.max(FEWEST_FOR_LONG_TEXT, Math.floor(CHARACTERS / characters)));
  const forModel = Math.max(FEWEST_FOR_SLOW_MODEL, Math.floor(WORK / work));
  const mostUnits = Math.floor(Math.min(forText / SAMPLES_PER_UNIT, forModel / SAMPLES_PER_UNIT_FOR_SLOW_MODEL));
  if (forModel < forText) return { samples: forModel, mostUnits, limitedBy: "slow-model" };
  return { samples: forText, mostUnits, limitedBy: forText < DEFAULT_SAMPLES ? "long-text" : null };
}
