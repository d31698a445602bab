import { quoted } from "../../dsl/parts.js";
import type { Point } from "../../dsl/targets.js";
import { targetKindOf, type TaggedTarget } from "../../evidence/targets/kinds.js";
import { locate } from "../locate.js";
import { noteInput, type Acting } from "./kind.js";

/** Finds the point for an action of the pointer. */
export async function aim(acting: Acting, target: TaggedTarget): Promise<Point> {
  const [next] = acting.later;
  const opensMenu = next?.type === "click" && next.target.kind === "menuItem";
  acting.aimed = await locate(acting.stage, target, acting.waitMs, opensMenu);
  noteInput(acting, acting.aimed.point);
  return acting.aimed.point;
}

export function describeTarget(target: TaggedTarget): string {
  const name = target.kind === "image" ? target.image : target.text && quoted(target.text);
  return name ? `${target.offset ? "near " : ""}${name}` : `at ${targetKindOf(target).nameOf(target)}`;
}
