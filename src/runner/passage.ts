import type { Observation } from "../evidence/observation.js";
import type { Weakness } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";
import type { Sent, TaggedAction } from "../session/actions/kind.js";

/** Some sentences that act, one after another, and the sentences after those that expect something of them. */
export interface Passage extends Pick<Sent, "actions" | "typedOn"> {
  /** The screen before its first input, unless the app was restarted, and before its last. */
  first?: Observation;
  last?: { before: Observation; actions: readonly TaggedAction[] };
  /** The views that ended the last action's wait, for the sentences that are still to be judged by them. */
  evidence: View[];
  warnings: string[];
  /** For each expectation so far, why it says little of the actions. */
  weaknesses: (Weakness | undefined)[];
  hasExpected: boolean;
}
