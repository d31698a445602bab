import type { Point } from "../dsl/targets.js";

/** One thing that a person did with the keyboard or the pointer. */
export type UserInput = {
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

/** Is called the moment that an input comes. What it gives is called once the input is known to be the app's. */
export type Hear = () => (input: UserInput) => void;

export interface Listener {
  /** Notes where the app's windows and menus are. A click may close one before it could be asked about. */
  sample(hasChanged: boolean): Promise<void>;
  /** Stops, once every input so far has been heard. */
  close(): Promise<void>;
}
