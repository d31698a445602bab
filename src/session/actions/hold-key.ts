import { clock, seconds } from "../../base/clock.js";
import { ms } from "../../dsl/schema-parts.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";
import { chord } from "./press.js";

export const holdKeyAction: ActionKind<ActionOf<"holdKey">> = {
  shape: { key: chord, ms },
  isKeyed: true,
  async perform(action, acting) {
    const { input, signal } = acting.stage;
    noteInput(acting);
    await input.hold(action.key, () => clock.sleep(action.ms, signal), signal);
  },
  describe: (action) => `hold ${action.key} for ${seconds(action.ms)}`,
};
