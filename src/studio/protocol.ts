// What the page and the server say to each other. The page imports only its types.
import * as z from "zod";
import type { Box } from "../base/boxes.js";
import { MODIFIERS } from "../dsl/actions.js";
import type { StepOutcome } from "../outputs/story.js";

const point = z.object({ x: z.int().min(0), y: z.int().min(0) });
const at = z.int().min(0);

/** What a person does to the app. A `second` click makes a double click of the one before it. */
const appInput = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("click"),
    point,
    how: z.enum(["left", "second", "middle", "right"]),
    modifiers: z.array(z.enum(MODIFIERS)),
  }),
  z.object({ type: z.literal("drag"), point, to: point }),
  z.object({ type: z.literal("scroll"), point, direction: z.enum(["up", "down", "left", "right"]) }),
  z.object({ type: z.literal("press"), chord: z.string() }),
  z.object({ type: z.literal("type"), text: z.string() }),
]);
export type AppInput = z.infer<typeof appInput>;

/** `at` counts the journey's blocks from 0. A change names the `version` of the text that the page showed. */
export const request = z.discriminatedUnion("type", [
  z.object({ type: z.literal("open"), name: z.string(), nth: at }),
  z.object({ type: z.literal("create"), name: z.string(), start: z.string() }),
  z.object({ type: z.enum(["close", "save", "discard", "undo", "redo", "restart", "step", "pause", "stop"]) }),
  z.object({ type: z.literal("saveAs"), name: z.string() }),
  z.object({ type: z.literal("run"), to: at.optional(), afresh: z.boolean() }),
  z.object({ type: z.literal("edit"), version: at, at, source: z.string() }),
  z.object({ type: z.enum(["remove", "swap"]), version: at, at }),
  z.object({ type: z.literal("addCue"), source: z.string() }),
  z.object({ type: z.literal("record"), isOn: z.boolean() }),
  z.object({ type: z.literal("input"), input: appInput }),
  z.object({ type: z.literal("typeSecret"), name: z.string() }),
  z.object({ type: z.literal("pick"), point }),
  z.object({ type: z.literal("hover"), point }),
  z.object({ type: z.literal("probe"), source: z.string() }),
]);
export type Request = z.infer<typeof request>;

/** A step, or in a plain-language journey a sentence, as its file has it. */
export interface BlockState {
  title: string;
  details: string[];
  /** Left out if it cannot be edited here. */
  source?: string;
  outcome?: StepOutcome;
  /** Why it halted. */
  halt?: string;
}

export interface JourneyState {
  name: string;
  version: number;
  blocks: BlockState[];
  /** How many blocks the app has been through. New steps go in there. */
  cursor: number;
  isSaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** An editor has changed the same lines. */
  hasConflict: boolean;
  whyReadOnly?: string;
}

export interface ListedJourney {
  name: string;
  /** Which of the file's scenarios it is, from 0. */
  nth: number;
  title?: string;
}

export interface State {
  project: string;
  journeys: ListedJourney[];
  secrets: string[];
  journey?: JourneyState;
  app: "stopped" | "starting" | "ready" | "running";
  isRecording: boolean;
  /** Typing is written down only once it is over, since it may be a secret. */
  isTyping: boolean;
  /** Cues, as source. */
  suggestions: string[];
  notice?: { kind: "done" | "warning" | "error"; text: string };
  /** Goes up whenever the timeline has changed. */
  timeline: number;
}

/** What cuestep sees at a point. The target and the cue are source. */
export interface Pointed {
  box?: Box;
  text?: string;
  widget?: string;
  target: string;
  cue?: string;
}

/** What a typed text or object would do as a cue, and as a target. */
export interface Probed {
  source: string;
  boxes: Box[];
  isCue: boolean;
  /** Where a click on it would land. */
  place?: Box;
  findings: { isGood: boolean; text: string }[];
}

/** A binary message is rows of the screen, as `packRows` gives them. */
export type Message =
  { type: "state"; state: State } | { type: "pointed"; pointed?: Pointed } | { type: "probed"; probed?: Probed };
