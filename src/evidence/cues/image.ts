import type { Box } from "../../base/boxes.js";
import { atOnce } from "../../base/slices.js";
import type { ImageCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { exactly, hasKey, words } from "../../dsl/schema-parts.js";
import { findPicture } from "../pictures/find.js";
import type { Picture } from "../pictures/picture.js";
import { findScaled } from "../pictures/scaled.js";
import { unseen, type CueKind } from "./kind.js";

/** The search is slow, and a wait shows it one frame several times. */
const lastSearches = new WeakMap<Picture, { pixels: WeakRef<Buffer>; places: Box[] }>();

/** A picture is somewhere on the screen. */
export const imageCue: CueKind<ImageCue, ImageCue & { kind: "image" }> = {
  isMeant: (value) => hasKey(value, "image"),
  schema: exactly({ image: words }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "image", ...written }),
  describe: ({ image }) => `the picture ${quoted(image)}`,

  evaluate({ image }, { scene: { frame }, pictures }) {
    const picture = pictures.get(image)!;
    const last = lastSearches.get(picture);
    const atSize = last?.pixels.deref() === frame.pixels ? undefined : atOnce(findPicture(frame, picture));
    const places = atSize?.length === 0 ? atOnce(findScaled(frame, picture)) : (atSize ?? last!.places);
    lastSearches.set(picture, { pixels: new WeakRef(frame.pixels), places });
    return places.length > 0
      ? { seen: true, box: places[0]!, places }
      : unseen({ actual: `The picture ${quoted(image)} is not on the screen.` });
  },
};
