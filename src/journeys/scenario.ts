import type { JourneyApp, SourceLine } from "../dsl/valid.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { Journey, JourneyStep } from "../runner/journey.js";

/** What a free-form sentence is known to expect, with no model. */
export interface Claims {
  /** It says what the app shows, and asks for nothing to be done. */
  onlyLooks: boolean;
  /** The quoted texts and amounts that it expects something of. */
  texts: string[];
  /** It may mean that one of those is not there. */
  mayDeny: boolean;
}

/** One sentence of a scenario, as plain data. */
export interface LoadedSentence {
  /** As the tester wrote it, with its table or doc string. */
  words: string;
  place: SourceLine;
  claims: Claims;
  /** Left out for a sentence that is not understood. One that `isGiven` is a `Step` as a phrase wrote it. */
  steps?: (JourneyStep & { isGiven: boolean })[];
  /** Where the checks of those steps come from, since code cannot be sent between processes. */
  source?: { file: string; pattern: string; args: unknown[] } | { checkFile: object };
}

/** One run of a `.feature` or `.md` file: a scenario, or a row of an outline. */
export interface Scenario {
  /** `file:line` names it on the command line. */
  line: number;
  /** The line of the outline that it is a row of, which names all the rows. */
  outlineLine?: number;
  title: string;
  tags: string[];
  language: string;
  /** Changes when a sentence does. A step file that was authored from the scenario records it. */
  digest: string;
  app?: JourneyApp;
  said: LoadedSentence[];
  /** Text that its sentences forbid from start to end. */
  never: TaggedCue[];
  /** Each names its line. */
  faults: string[];
  /** The same, for sentences that are only not understood. */
  unknown: string[];
  /** Left out if there is any of either. */
  journey?: Journey;
}

/** Markdown is a `journey` if it names its app. With steps but no app, it is `likely` one, or else notes on one. */
export type Looks = "journey" | "likely" | "notes";

/** In a step file, this and a scenario's digest say that the file stands for that scenario. */
export const AUTHORED_MARK = "cuestep-authored:";

export function isPlain(file: string): boolean {
  return /\.(feature|md|markdown)$/i.test(file);
}
