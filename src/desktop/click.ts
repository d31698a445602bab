/** A `second` click follows a left one at once, as a person's does, and makes a double click of it. */
export type Click = "left" | "double" | "second" | "right" | "middle";
