import type { Halt } from "../base/halt.js";
import type { View } from "../evidence/view.js";
import type { Attempt } from "./attempt.js";
import type { Candidate } from "./journey.js";

/** Is shown each part of a run, which waits for it. `export` looks at the page then. */
export interface StepFollower {
  beforeAct(attempt: Attempt, cand: Candidate, before: View): Promise<void>;
  /** `view` is the one to judge. */
  afterAct(attempt: Attempt, view: View): Promise<void>;
  afterStep(number: number, end: { outcome: string; halt?: Halt; captured: Record<string, string> }): Promise<void>;
  /** Is given a pop-up before it is dismissed, and nothing after. */
  onPopup(popup: Candidate | undefined, view: View): Promise<void>;
}
