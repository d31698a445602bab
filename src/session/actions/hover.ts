import { targetSchema } from "../../evidence/targets/kinds.js";
import { aim, describeTarget } from "./aim.js";
import type { ActionKind, ActionOf } from "./kind.js";

export const hoverAction: ActionKind<ActionOf<"hover">> = {
  shape: { target: targetSchema },
  async perform({ target }, acting) {
    await acting.stage.input.hover(await aim(acting, target), acting.stage.signal);
  },
  describe: ({ target }) => `hover ${describeTarget(target)}`,
};
