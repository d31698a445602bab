import * as z from "zod";
import { messageOf } from "../../base/errors.js";
import { parseChord } from "../../dsl/keys.js";
import { waitUntilDrawn } from "../watch.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";
import { confirmIfFilling, letItDraw } from "./typing.js";

const STAYS_IN_PLACE = /^(shift\+)?(tab|up|down|left|right|home|end|backspace)$|^ctrl\+[ac]$/i;

export const chord = z.string().superRefine((written, ctx) => {
  try {
    parseChord(written);
  } catch (error) {
    ctx.addIssue(messageOf(error));
  }
});

export const pressAction: ActionKind<ActionOf<"press">> = {
  shape: { keys: z.array(chord).min(1, "press() needs a key.") },
  isKeyed: true,
  async perform({ keys }, acting) {
    const { stage } = acting;
    noteInput(acting);
    for (const [index, key] of keys.entries()) {
      if (keys[index - 1]?.includes("+")) await letItDraw(stage);
      if ((await stage.input.press(key, stage.signal)) !== "reloaded") continue;
      acting.sent.isReloaded = true;
      await waitUntilDrawn(stage);
    }
    if (keys.join() === "BackSpace") await confirmIfFilling(acting, "");
  },
  isSlight: ({ keys }) => keys.every((key) => STAYS_IN_PLACE.test(key)),
  describe: ({ keys }) => `press ${keys.join(", ")}`,
};
