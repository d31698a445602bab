import type { Cue } from "../dsl/cues.js";
import type { JourneyStep } from "../dsl/journey.js";

/** One try of one step. */
export interface Attempt {
  /** With captured text filled in. */
  step: JourneyStep;
  written: JourneyStep;
  /** As the log counts them, from 1. */
  at: { step: number; try: number };
  /** The picks of the earlier tries. */
  tried: string[];
  /** The cues that were met in some frame, in any try so far. */
  everMet: Set<Cue>;
  /** When the step began. */
  since: number;
}
