import type { Click } from "../../desktop/desktop.js";
import { targetSchema, type TaggedTarget } from "../../evidence/targets/kinds.js";
import { aim, describeTarget } from "./aim.js";
import type { ActionKind } from "./kind.js";

function clicking(how: Click, verb: string): ActionKind<{ target: TaggedTarget }> {
  return {
    shape: { target: targetSchema },
    async perform({ target }, acting) {
      await acting.stage.input.click(await aim(acting, target), how, acting.stage.signal);
    },
    isSlight: ({ target }) => how === "left" && target.kind === "field",
    describe: ({ target }) => `${verb} ${describeTarget(target)}`,
  };
}

export const clickAction = clicking("left", "click");
export const doubleClickAction = clicking("double", "double-click");
export const rightClickAction = clicking("right", "right-click");
