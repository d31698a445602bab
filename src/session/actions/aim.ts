import { quoted } from "../../dsl/parts.js";
import type { Point } from "../../dsl/targets.js";
import { targetKindOf, type TaggedTarget } from "../../evidence/targets/kinds.js";
import { nameOfWidget } from "../../evidence/tree/find.js";
import { locate, type Seeking } from "../locate.js";
import { noteInput, type Acting } from "./kind.js";

/** Finds the point for an action of the pointer. */
export async function aim(acting: Acting, target: TaggedTarget, seeking?: Seeking): Promise<Point> {
  acting.aimed = await locate(acting.stage, target, acting.waitMs, seeking);
  noteInput(acting, acting.aimed.point);
  return acting.aimed.point;
}

export function describeTarget(target: TaggedTarget): string {
  if (target.kind === "widget") return `the ${nameOfWidget(target)}`;
  if (target.kind === "tray") return "the tray icon";
  const name = target.kind === "image" ? target.image : target.text && quoted(target.text);
  return name ? `${target.offset ? "near " : ""}${name}` : `at ${targetKindOf(target).nameOf(target)}`;
}
