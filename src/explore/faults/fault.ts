import type { Cue } from "../../dsl/cues.js";

/** From the worst. */
export const FAULT_KINDS = ["crash", "hang", "exception", "bad-text", "clipped", "overlap", "unnamed"] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Those that make the command fail. */
export const GRAVE: readonly FaultKind[] = FAULT_KINDS.slice(0, 4);

/** Something wrong with the app, as it was seen once. */
export interface Fault {
  kind: FaultKind;
  /** The same for its duplicates. */
  key: string;
  detail: string;
  /** For one that shows on the screen: the cue that holds once it is mended. */
  cue?: Cue;
}

/** A detail without the stderr that it quotes. */
export function headlineOf(detail: string): string {
  return detail.split(/ Its last stderr:|\n/)[0]!;
}
