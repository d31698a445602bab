import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";

export const focusAction: ActionKind<ActionOf<"focus">> = {
  shape: { window: pattern },
  async perform({ window }, acting) {
    noteInput(acting);
    await acting.stage.input.focus(window, acting.waitMs, acting.stage.signal);
  },
  describe: ({ window }) => `go to the window ${quoted(window)}`,
};
