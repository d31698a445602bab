import type * as z from "zod";
import type { Box } from "../../base/boxes.js";
import type { TextCue } from "../../dsl/text.js";
import type { Needs } from "../needs.js";
import type { Observation, Scene } from "../observation.js";
import type { Difference } from "../pictures/compare.js";
import type { Pictures } from "../pictures/picture.js";
import type { Answer, Query } from "../types.js";

/** What one view says of one cue. */
export interface CueResult extends Answer {
  /** For unwanted text that is seen: the title of the hidden window that has it. */
  hiddenWindow?: string;
  /** For a snapshot that does not match. */
  difference?: Difference;
  /** Sentences on what is there in its place: a widget's real state, or the real order or count. */
  actual?: string;
  /** A clause that says why it can be neither seen nor ruled out. */
  unknown?: string;
}

export function unseen(why: Partial<CueResult>): CueResult {
  return { seen: false, box: null, ...why };
}

/** Text that a cue has the reader look for. With no `want`, it is wanted if the cue is. */
export type CueQuery = Omit<Query, "want"> & Partial<Pick<Query, "want">>;

/** All that a cue is evaluated on. */
export interface CueContext {
  scene: Scene;
  /** False under `absent()` and `never()`. */
  isWanted: boolean;
  /** The reader's answers to the kind's `queriesOf`. */
  answers: readonly Answer[];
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
  /** What the messages call it, such as `the button "Save"`. */
  describe(cue: Tagged): string;
  /** What the log calls it, where that is only a text or a file's name. */
  nameOf?(cue: Tagged): TextCue;
  /** The texts that it must read on the screen. */
  textsOf?(cue: Tagged): readonly TextCue[];
  needs?(cue: Tagged, isWanted: boolean): Needs | undefined;
  queriesOf?(cue: Tagged, observation: Observation): CueQuery[];
  evaluate(cue: Tagged, context: CueContext): CueResult;
  /** A sentence for a wanted cue that is not seen. Default: the result's `actual`. */
  whyMissing?(cue: Tagged, result: CueResult): string;
}
