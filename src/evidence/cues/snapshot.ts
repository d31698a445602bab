import * as z from "zod";
import type { Box } from "../../base/boxes.js";
import type { SnapshotCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { corner, exactly, hasKey, region, sides, words } from "../../dsl/schema-parts.js";
import { onScreen, type Observation } from "../observation.js";
import { compare } from "../pictures/compare.js";
import { blackedOut, cut, type Picture } from "../pictures/picture.js";
import type { CueKind } from "./kind.js";

export interface TaggedSnapshot extends SnapshotCue {
  kind: "snapshot";
}

/** Part of the screen looks like a stored picture. */
export const snapshotCue: CueKind<SnapshotCue, TaggedSnapshot> = {
  isMeant: (value) => hasKey(value, "snapshot"),
  schema: exactly({
    snapshot: words.endsWith(".png", "Must name a .png file."),
    region: region.optional(),
    masks: z.array(exactly({ ...corner, ...sides })).optional(),
    tolerance: z.number().min(0).lt(1, "Is a share of the pixels: 0.01 is 1%.").optional(),
  }),
  mayBeUnwanted: false,
  tag: (written) => ({ kind: "snapshot", ...written }),
  describe: ({ snapshot }) => quoted(snapshot),
  nameOf: ({ snapshot }) => snapshot,

  evaluate(cue, { scene, pictures, secretBoxes }) {
    const { area, picture, secrets } = cutOut(cue, scene, secretBoxes());
    const stored = pictures.get(cue.snapshot);
    const masks = [...(cue.masks ?? []), ...secrets];
    const difference = stored ? compare(picture, stored, masks, cue.tolerance ?? 0) : { how: "there is none yet" };
    return { seen: !difference, box: area, difference };
  },

  whyMissing: ({ snapshot }, { difference }) =>
    `The screen is not like the snapshot ${quoted(snapshot)}: ${difference?.how}.`,
};

/** What a snapshot's region shows, with any secret blacked out. `secrets` are measured from the region's corner. */
export function cutOut(
  { region }: SnapshotCue,
  observation: Observation,
  secretBoxes: readonly Box[],
): { area: Box; picture: Picture; secrets: Box[] } {
  const area = region ? onScreen(region, observation) : (observation.main ?? { x: 0, y: 0, width: 0, height: 0 });
  const secrets = secretBoxes.map((box) => ({ ...box, x: box.x - area.x, y: box.y - area.y }));
  const picture = cut(observation.frame, area);
  return { area, secrets, picture: secrets.length > 0 ? blackedOut(picture, secrets) : picture };
}
