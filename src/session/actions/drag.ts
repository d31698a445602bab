import { ms } from "../../dsl/schema-parts.js";
import { targetSchema } from "../../evidence/targets/kinds.js";
import { aim, describeTarget } from "./aim.js";
import type { ActionKind, ActionOf } from "./kind.js";

export const dragAction: ActionKind<ActionOf<"drag">> = {
  shape: { from: targetSchema, to: targetSchema, holdMs: ms.optional() },
  async perform({ from, to, holdMs }, acting) {
    const start = await aim(acting, from, { mustBeEnabled: true });
    await acting.stage.input.drag(start, await aim(acting, to), acting.stage.signal, holdMs);
  },
  describe: ({ from, to }) => `drag ${describeTarget(from)} to ${describeTarget(to)}`,
};
