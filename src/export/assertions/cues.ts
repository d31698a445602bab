import { escapeRegExp } from "../../base/text.js";
import type { Container } from "../../dsl/widgets.js";
import { isWanted, type TaggedCue } from "../../evidence/cues/kinds.js";
import { findCue } from "../../evidence/text/match.js";
import type { View } from "../../evidence/view.js";
import { unwantedPattern } from "../patterns.js";
import { NotCarried, type Query } from "../query.js";
import { locatorOf } from "../trace/locators.js";
import type { PageState } from "../trace/page-state.js";
import { claim, type Claim, type Claiming } from "./claim.js";
import { isInOrder, rowShows, unwantedRow } from "./rows.js";
import { ONLY_PIXELS, fieldAt, isAbsent, textIsAbsent, textIsCounted, textShows, unwantedText } from "./text.js";
import { nodeOf, unwantedWidget, widgetIsAbsent, widgetQuery, widgetShows } from "./widget.js";

const NO_FORM: Partial<Record<TaggedCue["kind"], string>> = {
  snapshot: "it is about pixels",
  image: "it is about pixels",
  clipboard: "a page's clipboard has no web-first assertion",
  notification: "a browser shows no desktop notification",
  tray: "a page has no tray",
};

type Seen = Pick<Claiming, "state" | "view">;

/** What asserts a cue that the view meets. Throws `NotCarried`. */
export async function claimsOf(cue: TaggedCue, given: Omit<Claiming, "places" | "within">): Promise<Claim[]> {
  const { state, view, leaveOut } = given;
  const places = view.hasSought(cue) ? view.placesOf(cue) : [];
  const claiming = { ...given, places, within: await withinOf("in" in cue ? cue.in : undefined, given) };
  if ("region" in cue && cue.region && cue.kind !== "snapshot")
    leaveOut("its region is a coordinate, so the spec looks at the whole page");
  if (cue.kind === "title") {
    const { title, exact } = cue;
    const expected =
      exact && typeof title === "string" ? new RegExp(`^${escapeRegExp(title)}$`) : unwantedPattern(title);
    return [claim(state.page, isWanted(cue) ? "toHaveTitle" : "not.toHaveTitle", expected)];
  }
  if (!isWanted(cue)) {
    if (cue.kind === "widget") return [await widgetIsAbsent(cue, claiming)];
    if (isText(cue)) return [await textIsAbsent(cue, claiming)];
    return [await isAbsent(state, claiming.earlier ?? (await unwantedQuery(cue, given)))];
  }
  switch (cue.kind) {
    case "text":
      return [await textShows(cue, claiming)];
    case "placedText":
      if (cue.near !== undefined) return rowShows([cue, { text: cue.near }], claiming, cue.count, false);
      return [await (cue.count ? textIsCounted(cue, cue.count, claiming) : textShows(cue, claiming))];
    case "row":
      return rowShows(
        cue.row.map((text) => ({ text })),
        claiming,
        cue.count,
      );
    case "order":
      return isInOrder(cue.inOrder, claiming);
    case "widget":
      return widgetShows(cue, claiming);
    default:
      throw new NotCarried(NO_FORM[cue.kind]);
  }
}

/** The locator that finds what an unwanted cue is about, whenever that shows. Throws `NotCarried`. */
export async function unwantedQuery(cue: TaggedCue, given: Seen): Promise<Query> {
  const seen = { ...given, within: await withinOf("in" in cue ? cue.in : undefined, given) };
  if (isText(cue)) return unwantedText(cue, seen);
  if (cue.kind === "placedText") return unwantedRow([cue, { text: cue.near! }], seen, false);
  if (cue.kind === "row")
    return unwantedRow(
      cue.row.map((text) => ({ text })),
      seen,
    );
  if (cue.kind === "widget") return unwantedWidget(cue, seen);
  throw new NotCarried(NO_FORM[cue.kind] ?? "the spec watches only the page itself");
}

/**
 * For an unwanted cue, before the action that is to take it away. An assertion that something has gone proves nothing
 * if its locator could never find it. So this gives one that does find it now, or throws `NotCarried`.
 */
export async function earlierQuery(cue: TaggedCue, state: PageState, view: View): Promise<Query | undefined> {
  if (NO_FORM[cue.kind] || cue.kind === "title") return undefined;
  const query = await unwantedQuery(cue, { state, view }).catch(() => undefined);
  const isFound = query !== undefined && (await state.count(query.visible)) > 0;
  if (!isText(cue)) return isFound ? query : undefined;
  const place = findCue(view.reading.lines, cue.text).next().value?.box;
  if (isFound || !place || cue.kind === "placedText" || cue.region) return undefined;
  const field = fieldAt(state, place);
  if (field?.value && field.tag !== "select") return locatorOf(state, field);
  throw new NotCarried(ONLY_PIXELS);
}

function isText(cue: TaggedCue): cue is TaggedCue & { kind: "text" | "placedText"; near?: undefined } {
  return cue.kind === "text" || (cue.kind === "placedText" && cue.near === undefined);
}

/** A window is the tab itself. */
async function withinOf(container: Container | undefined, seen: Seen): Promise<Query | undefined> {
  return container && "role" in container ? widgetQuery(container, seen, nodeOf(container, seen)) : undefined;
}
