import { corner, exactly, hasKey, relativeTo } from "../../dsl/schema-parts.js";
import type { Point } from "../../dsl/targets.js";
import { onScreen } from "../observation.js";
import type { TargetKind } from "./kind.js";

/** A place that needs no looking for. */
export const pointTarget: TargetKind<Point, Point & { kind: "point" }> = {
  isMeant: (value) => hasKey(value, "x", "y"),
  schema: exactly({ ...corner, relativeTo }),
  tag: (written) => ({ kind: "point", ...written }),
  nameOf: ({ x, y }) => `(${x}, ${y})`,
  find: ({ x, y, relativeTo }, { scene }) => [{ ...onScreen({ x, y, relativeTo }, scene), width: 1, height: 1 }],
};
