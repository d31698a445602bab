import type { Box } from "../../base/boxes.js";
import type { View } from "../../evidence/view.js";
import type { Argument, Query } from "../query.js";
import type { PageState } from "../trace/page-state.js";

/** One `expect` of a locator or a page. */
export interface Claim {
  query: Query;
  /** Such as `toHaveCount`, or `not.toBeChecked`. */
  matcher: string;
  args: Argument[];
}

/** A cue's page, and what the journey saw of it there. */
export interface Claiming {
  state: PageState;
  view: View;
  /** Where the cue was met. */
  places: readonly Box[];
  /** The locator of the widget that it must be `in`. */
  within?: Query;
  /** For an unwanted cue that showed before the action: its element's locator, where no plain one finds that. */
  earlier?: Query;
  /** Names a part of the cue that is left out. */
  leaveOut: (why: string) => void;
}

export function claim(query: Query, matcher: string, ...args: Argument[]): Claim {
  return { query, matcher, args };
}

export function none(query: Query): Claim {
  return claim(query.visible, "toHaveCount", 0);
}
