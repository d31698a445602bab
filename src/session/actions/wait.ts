import { clock } from "../../base/clock.js";
import { ms } from "../../dsl/schema-parts.js";
import type { ActionKind, ActionOf } from "./kind.js";

export const waitAction: ActionKind<ActionOf<"wait">> = {
  shape: { ms },
  perform: (action, { stage }) => clock.sleep(action.ms, stage.signal),
  describe: () => "wait",
};
