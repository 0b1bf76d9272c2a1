import type { Score } from "../../evaluate/evaluation";
import type { Gap } from "../../evaluate/gaps";

export const STUDENT_NAME = "Distilled linear model";

/** One model's size, speed and scores. */
export interface Figures {
  /** Of its file, or of the whole link. */
  bytes: number;
  textsPerSecond: number;
  macroF1: Score;
  accuracy: Score;
}

/** Every score is on the teacher's test rows. */
export interface BeforeAndAfter {
  teacher: Figures;
  student: Figures;
  /** The student as it goes into a link with no report. Null if no useful model fits. */
  link: Figures | null;
  /** The same model, trained on the labelled rows only. */
  alone: Figures;
  aloneLink: Figures | null;
  /** The student's macro-F1 less `alone`'s. */
  gain: Gap;
  /** Whether the teacher helped, in plain words. */
  conclusion: string;
}

/** What a student's report says of its making. */
export interface Distilled {
  teacher: string;
  /** How many of its training texts the teacher labelled. */
  texts: number;
  /** A link leaves it out. */
  figures?: BeforeAndAfter;
}
