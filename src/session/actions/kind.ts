import type * as z from "zod";
import { clock } from "../../base/clock.js";
import type { Action } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import type { Needs } from "../../evidence/needs.js";
import type { Observation } from "../../evidence/observation.js";
import type { TaggedTarget } from "../../evidence/targets/kinds.js";
import type { View } from "../../evidence/view.js";
import type { Located } from "../locate.js";
import type { Stage } from "../stage.js";

/** An action once it is loaded. */
export type TaggedAction = Action<TaggedTarget>;
export type ActionOf<Type extends Action["type"]> = Extract<TaggedAction, { type: Type }>;

/** What some actions sent to the app. It is filled in as they go, since they may be cut short. */
export interface Sent {
  actions: TaggedAction[];
  /** When the first input went. Left out if there was none, as for a wait. */
  firstAt?: number;
  /** Where the pointer acted. */
  points: Point[];
  /** The screen just before the last text was typed. */
  typedOn?: Observation;
  /** A key has loaded the page again. */
  isReloaded?: boolean;
  warnings: string[];
}

/** Some actions under way. */
export interface Acting {
  stage: Stage;
  /** The longest wait for a target or a window. */
  waitMs: number;
  sent: Sent;
  /** The actions after this one. */
  later: readonly TaggedAction[];
  /** The last target that was found. */
  aimed?: Located;
  /** The view in which a field was read back, until the next input. */
  readBack?: View;
}

/** One kind of action, from how a step file writes it to how it is carried out. `kinds.ts` lists them. */
export interface ActionKind<Tagged> {
  /** Its keys other than `type`. Those named `target`, `from`, `to` and `at` hold targets. */
  shape: z.ZodRawShape;
  /** It sends keys, which an app drops if it has not yet drawn the field that they are for. */
  isKeyed?: boolean;
  /** It watches the screen after its last input, so the next wait can go on from that. */
  isWatched?: boolean;
  /** What it needs besides the screen, other than for its targets. */
  needs?(action: Tagged): Needs;
  /** It calls `noteInput` before each input that it sends. */
  perform(action: Tagged, acting: Acting): Promise<void>;
  /** Whether it only fills a field in or moves about, and does not lead to another screen. */
  isSlight?(action: Tagged): boolean;
  /** The action in a few words, for a step file that is written from it. */
  describe(action: Tagged): string;
}

export function noteInput(acting: Acting, point?: Point): void {
  const { stage, sent } = acting;
  acting.readBack = undefined;
  sent.firstAt ??= clock.now();
  if (!point || sent.points.at(-1) === point) return;
  sent.points.push(point);
  stage.aimedAt = point;
}

/** The screen and the tree may be about to change, however long they have been still. */
export function noteSent(stage: Stage): void {
  stage.stillFrame = undefined;
  stage.stayed = undefined;
  stage.calm = undefined;
  stage.extras.forgetTree();
}
