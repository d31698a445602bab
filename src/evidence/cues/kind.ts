import type { z } from "zod";
import type { Box } from "../../base/boxes.js";
import type { TextCue } from "../../dsl/text.js";
import type { Observation } from "../observation.js";
import type { Difference } from "../pictures/compare.js";
import type { Pictures } from "../pictures/picture.js";
import type { Answer, Query } from "../types.js";

/** What one view says of one cue. */
export interface CueResult extends Answer {
  /** For unwanted text that is seen: the title of the hidden window that has it. */
  hiddenWindow?: string;
  /** For a snapshot that does not match. */
  difference?: Difference;
}

/** All that a cue is evaluated on. */
export interface CueContext {
  observation: Observation;
  /** False under `absent()` and `never()`. */
  isWanted: boolean;
  /** The reader's answer to the kind's `queryOf`. */
  answer?: Answer;
  pictures: Pictures;
  /** Where secrets show. */
  secretBoxes: () => readonly Box[];
}

/** One kind of cue, from how a step file writes it to how it is found. `kinds.ts` lists them. */
export interface CueKind<Written, Tagged> {
  /** Whether a value from a step file is meant as this kind, though it may be miswritten. */
  isMeant(value: unknown): boolean;
  schema: z.ZodType<Written>;
  /** It may be put in `absent()` and `never()`. */
  mayBeUnwanted: boolean;
  tag(written: Written): Tagged;
  /** What the log and the messages call it. */
  nameOf(cue: Tagged): TextCue;
  /** The text that the reader must look for, if any. */
  queryOf?(cue: Tagged, observation: Observation): Omit<Query, "want">;
  evaluate(cue: Tagged, context: CueContext): CueResult;
  /** A sentence for a wanted cue that is not seen. */
  whyMissing(cue: Tagged, result: CueResult): string;
}
