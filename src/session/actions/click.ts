import * as z from "zod";
import type { Click } from "../../desktop/click.js";
import { MODIFIERS, type ClickOptions } from "../../dsl/actions.js";
import { targetSchema, type TaggedTarget } from "../../evidence/targets/kinds.js";
import type { Seeking } from "../locate.js";
import { aim, describeTarget } from "./aim.js";
import { noteSent, type Acting, type ActionKind } from "./kind.js";

const modifiers = z.array(z.enum(MODIFIERS)).optional();
const button = z.enum(["left", "middle", "right"]).optional();

interface Clicking extends Seeking {
  how?: Click;
  modifiers?: ClickOptions["modifiers"];
}

/** Waits for a target to be there and enabled, and clicks it. */
export async function clickOn(acting: Acting, target: TaggedTarget, options: Clicking = {}): Promise<void> {
  const { how = "left", modifiers: keys = [], ...seeking } = options;
  const { stage } = acting;
  const point = await aim(acting, target, { mustBeEnabled: true, ...seeking });
  const click = (): Promise<void> => stage.input.click(point, how, stage.signal);
  await (keys.length > 0 ? stage.input.hold(keys.join("+"), click, stage.signal) : click());
  noteSent(stage);
}

function clicking(how: Click, verb: string, shape: z.ZodRawShape): ActionKind<{ target: TaggedTarget } & ClickOptions> {
  return {
    shape: { target: targetSchema, ...shape },
    perform(action, acting) {
      const [next] = acting.later;
      const opensMenu = next?.type === "click" && next.target.kind === "menuItem";
      return clickOn(acting, action.target, { how: action.button ?? how, modifiers: action.modifiers, opensMenu });
    },
    isSlight: (action) => how === "left" && !action.button && isField(action.target),
    describe: (action) =>
      `${[...(action.modifiers ?? []), ...(action.button ? [action.button] : []), verb].join("-")} ${describeTarget(action.target)}`,
  };
}

export function isField(target: TaggedTarget): boolean {
  return (
    target.kind === "field" ||
    (target.kind === "widget" && ["field", "textbox", "searchbox", "spinbutton"].includes(target.role))
  );
}

export const clickAction = clicking("left", "click", { modifiers, button });
export const doubleClickAction = clicking("double", "double-click", { modifiers });
export const rightClickAction = clicking("right", "right-click", { modifiers });
