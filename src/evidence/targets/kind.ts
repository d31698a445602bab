import type * as z from "zod";
import type { Box } from "../../base/boxes.js";
import type { Work } from "../../base/slices.js";
import type { Choosing } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import type { Role } from "../../dsl/widgets.js";
import type { Needs } from "../needs.js";
import type { Scene } from "../observation.js";
import type { Pictures } from "../pictures/picture.js";

/** All that a target is looked for in. */
export interface TargetContext {
  scene: Scene;
  /** The screen before the last action. */
  earlier?: Scene;
  pictures?: Pictures;
  /** It is to open a menu, and nothing else chooses among its places. */
  isMenu?: boolean;
  /** It has not been found as it is, so a slower search is worth its time. */
  isThorough?: boolean;
}

/** One kind of target, from how a step file writes it to how it is found. `kinds.ts` lists them. */
export interface TargetKind<Written, Tagged> {
  /** Whether a value from a step file is meant as this kind, though it may be miswritten. */
  isMeant(value: unknown): boolean;
  schema: z.ZodType<Written>;
  tag(written: Written): Tagged;
  /** What a message calls it. */
  nameOf(target: Tagged): string;
  /** Every place that it may mean, in reading order. A long search comes as work that can be paused. */
  find(target: Tagged, context: TargetContext): Box[] | Work<Box[]>;
  /** A sentence for a target that has no place, though its text is on the screen. */
  whyNotThere?(target: Tagged): string;
  /** Sentences for one that has no place, and is not found by a text. */
  whyNotFound?(target: Tagged, scene: Scene): string;
  needs?(target: Tagged): Needs | undefined;
}

/** A target that is found by its text. */
export interface Worded<Kind extends string> extends Choosing {
  kind: Kind;
  text: TextCue;
  role?: Role;
}
