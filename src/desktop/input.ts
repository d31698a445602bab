import type { Point } from "../dsl/targets.js";

/** One thing that a person did with the keyboard or the pointer. */
export type Input = {
  /** In milliseconds, on the display's own clock. */
  time: number;
  /** The modifiers that were down, as a chord names them. */
  held: string[];
} & (
  | { type: "key"; keysym: number; unshifted: number; isCapsLocked: boolean }
  | { type: "down" | "up"; button: number; point: Point }
  /** A click outside the app, which closed its menu. */
  | { type: "dismiss" }
  /** Any other click outside it. Nothing more is told of it. */
  | { type: "elsewhere" }
);
