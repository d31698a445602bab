import type { Live } from "../../author/trail.js";
import { clock } from "../../clock.js";
import { perform } from "../../runner/act.js";
import type { Stage } from "../../runner/run.js";
import { watch } from "../../runner/watch.js";
import { encodePng } from "../../screen/image.js";

const WAIT_MS = 2000;

/** A stage on a desktop that something else opens and closes. */
export function stageOf(
  parts: Pick<Stage, "desktop" | "reader" | "secrets" | "pictures" | "signal" | "startMs">,
): Stage {
  return {
    ...parts,
    clock,
    latest: { p: null },
    popups: { cues: [], isShowing: () => false, dismiss: () => Promise.resolve() },
  };
}

export function liveOn(stage: Stage): Live {
  return {
    desktop: stage.desktop,
    look: (cues = [], until = () => true, ms = WAIT_MS) => watch(stage, { cues, ms, until }),
    perform: (actions, waitMs = WAIT_MS) => perform(stage, actions, waitMs),
    picture: (view) => encodePng(view.frame, view.concealed.boxes),
  };
}
