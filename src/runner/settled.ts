import type { Weakness } from "../evidence/verdict.js";
import type { View } from "../evidence/view.js";

/** How the wait after a pick ended. */
export interface Settled {
  /** The view to judge. */
  view: View;
  warnings: string[];
  weakness?: Weakness;
  /** Each cue held at some time. */
  metApart?: boolean;
  /** A snapshot was made from this view, so it matches whatever the app did. */
  storedSnapshots?: boolean;
}
