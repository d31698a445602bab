import type { JourneyStep } from "./journey.js";

/** One try of one step. */
export interface Attempt {
  /** With captured text filled in. */
  step: JourneyStep;
  /** Without it. */
  written: JourneyStep;
  /** As the log counts them, from 1. */
  at: { step: number; try: number };
  /** The picks of the earlier tries. */
  tried: string[];
  /** For each earlier try, what it showed in place of the postcondition. */
  failures: string[];
  /** When the step began. */
  since: number;
}
