import { choosing, exactly, hasKey, words } from "../../dsl/schema-parts.js";
import type { ImageTarget } from "../../dsl/targets.js";
import { findPicture } from "../pictures/find.js";
import { findScaled } from "../pictures/scaled.js";
import type { TargetKind } from "./kind.js";

/** A picture of the thing. */
export const imageTarget: TargetKind<ImageTarget, ImageTarget & { kind: "image" }> = {
  isMeant: (value) => hasKey(value, "image"),
  schema: exactly({ image: words, ...choosing }),
  tag: (written) => ({ kind: "image", ...written }),
  nameOf: ({ image }) => `The image ${image}`,
  *find({ image }, { scene, pictures, isThorough }) {
    const picture = pictures!.get(image)!;
    const places = yield* findPicture(scene.frame, picture);
    return places.length > 0 || !isThorough ? places : yield* findScaled(scene.frame, picture);
  },
};
