import { Halt } from "../base/halt.js";
import { press, scroll, type Action } from "../dsl/actions.js";
import { SELECT_LINE } from "../dsl/parts.js";
import { fill } from "../dsl/phrases.js";
import type { FieldTarget, WidgetTarget } from "../dsl/targets.js";
import type { Move } from "./moves.js";
import { TALLEST_ENTRY, type Control } from "./sight/control.js";
import type { Sight } from "./sight/sight.js";
import { targetOf } from "./targets.js";
import { valueFor } from "./values.js";

const MOST_TICKS = 3;

/** What it takes to make a move. */
export interface Hands {
  readonly sight: Sight;
  /** Throws a `Halt`. */
  perform(actions: Action[]): Promise<void>;
  /** Brings `sight` up to date. */
  look(): Promise<void>;
  mayUse(control: Control): boolean;
}

/** Makes a move, and adds each action to `done` before it is sent, since it may be the app's last. */
export async function make(move: Move, hands: Hands, done: Action[]): Promise<void> {
  const perform = (actions: Action[]): Promise<void> => {
    done.push(...actions);
    return hands.perform(actions);
  };
  const reach = async ({ key, name }: Control): Promise<{ control: Control; target: WidgetTarget | FieldTarget }> => {
    const find = (): Control | undefined => hands.sight.controls.find((each) => each.key === key);
    const way = find()?.scroll;
    if (way) await perform([scroll(way, { until: name })]).then(() => hands.look());
    const control = find();
    const target = control?.enabled && hands.mayUse(control) && targetOf(control, hands.sight);
    if (!target) throw new Halt("target-not-found", `"${name}" cannot be reached.`);
    return { control, target: target as WidgetTarget };
  };
  const pressOn = async (control: Control, type: "click" | "doubleClick" | "rightClick" = "click"): Promise<void> => {
    const { target } = await reach(control);
    await perform([{ type, target }]);
  };

  if (move.kind === "leave") return perform(move.actions);
  if (move.kind !== "form") return pressOn(move.control, move.kind);

  const isInReach = ({ key }: Control): boolean =>
    hands.sight.controls.some(
      (each) => each.key === key && each.enabled && (each.scroll ?? targetOf(each, hands.sight)),
    );
  for (const field of move.fields.filter(isInReach)) {
    const { target } = await reach(field);
    const actions = fill(target, valueFor(field, move.variant));
    await perform(actions).catch((error: unknown) => {
      if (!(error instanceof Halt) || error.reason !== "postcondition") throw error;
      // The field has refused some of it. With its keys apart, a run does not ask it to hold the text either.
      done.splice(-2, 1, ...SELECT_LINE.map((key) => press(key)));
    });
  }
  await hands.look();
  const { control: submit, fields, mayEnter } = move;
  if (!submit) {
    const isEntry = mayEnter && fields.at(-1)!.box.height < TALLEST_ENTRY;
    return isEntry ? perform([press("enter")]) : undefined;
  }
  const boxes = hands.sight.controls.filter((each) => each.role === "checkbox" && each.checked === false);
  for (const box of boxes.filter((each) => each.enabled && hands.mayUse(each)).slice(0, MOST_TICKS)) {
    if (hands.sight.shape.keys.has(submit.key)) break;
    await pressOn(box).then(() => hands.look());
  }
  if (hands.sight.shape.keys.has(submit.key)) await pressOn(submit);
}
