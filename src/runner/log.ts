import type { Picture } from "../evidence/pictures/picture.js";
import type { View } from "../evidence/view.js";
import type { NewEvent } from "../log/events.js";

/** Where a run's events and pictures go. */
export interface Log {
  runDir: string;
  write(event: NewEvent): void;
  /** Stores a masked screenshot, and gives its path for an event's `shot`. `or-earlier` takes the last one if it is the same. */
  shoot(name: string, view: View, reuse?: "or-earlier"): Promise<string>;
  picture(name: string, picture: Picture): Promise<string>;
}
