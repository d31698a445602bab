import { isDeepStrictEqual } from "node:util";
import { grown, isEmpty, sharedArea } from "../../base/boxes.js";
import { hasCells } from "../../evidence/needs.js";
import type { Observation } from "../../evidence/observation.js";
import { isSameIn } from "../../evidence/pixels.js";
import { widgetsNamed } from "../../evidence/tree/find.js";
import { PADDING_PIXELS } from "../../evidence/tree/shown.js";
import type { Tree, TreeRequest } from "../../evidence/tree/tree.js";
import { childrenOf, type Node } from "./node.js";

/** A walk that has ended. */
export interface Walked {
  observation: Observation;
  request: TreeRequest;
  tree: Tree;
  roots: readonly Node[];
}

/**
 * The nodes of the last walk, by their keys, that a new one may take over with all that is in them. Their pixels are
 * as they were, and they are clear of each widget that is sought, whose state can change with no pixel.
 */
export function unchangedSince(last: Walked, now: Observation, request: TreeRequest): Map<string, Node> {
  const { observation: before, tree } = last;
  const unchanged = new Map<string, Node>();
  const sought = request.sought?.map((name) => widgetsNamed(tree, name));
  if (!sought || sought.some((widgets) => widgets.length === 0) || tree.gap || !hasCells(last.request, request))
    return unchanged;
  // A menu is drawn outside the widget that holds it.
  const overApp = now.surfaces?.filter((surface) => now.windows.some((window) => sharedArea(window, surface) > 0));
  const hasPopup = overApp?.length !== now.windows.length;
  if (hasPopup || !isDeepStrictEqual([before.surfaces, before.windows], [now.surfaces, now.windows])) return unchanged;

  const visit = (node: Node): boolean => {
    // So is a page's toast or dialog, and only the page itself would tell of it.
    if (node.role === "document") return false;
    const parts = childrenOf(node).map(visit);
    const isSame =
      parts.every(Boolean) &&
      !isEmpty(node.inView) &&
      !node.states.has("focused") &&
      sought.flat().every(({ box }) => sharedArea(box, node.box) === 0) &&
      isSameIn(before.frame, now.frame, grown(node.inView, node.children.length > 0 ? 0 : PADDING_PIXELS));
    if (isSame) unchanged.set(node.key, node);
    return isSame;
  };
  last.roots.forEach(visit);
  return unchanged;
}
