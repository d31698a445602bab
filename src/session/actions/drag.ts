import { targetSchema } from "../../evidence/targets/kinds.js";
import { aim, describeTarget } from "./aim.js";
import type { ActionKind, ActionOf } from "./kind.js";

export const dragAction: ActionKind<ActionOf<"drag">> = {
  shape: { from: targetSchema, to: targetSchema },
  async perform({ from, to }, acting) {
    await acting.stage.input.drag(await aim(acting, from), await aim(acting, to), acting.stage.signal);
  },
  describe: ({ from, to }) => `drag ${describeTarget(from)} to ${describeTarget(to)}`,
};
