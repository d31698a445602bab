import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import * as act from "../../dsl/actions.js";
import { parseChord } from "../../dsl/keys.js";
import type { Point, Target } from "../../dsl/targets.js";
import { encodeView } from "../../evidence/image.js";
import type { View } from "../../evidence/view.js";
import { namesIn } from "../../secrets/template.js";
import { pageOf } from "../page.js";
import { targetAt } from "../targets.js";
import type { Trail } from "../trail.js";
import { imageOf, mappedBack } from "./screenshots.js";

const LONGEST_WAIT_S = 30;

export type Content = (Anthropic.TextBlockParam | Anthropic.ImageBlockParam)[];

const pair = z.tuple([z.number(), z.number()]);
const pointing = z.object({
  coordinate: pair.nullish(),
  text: z.literal("", "A key cannot be held during a click.").nullish(),
});
const INPUTS = {
  key: z.object({ text: z.string().min(1), repeat: z.int().min(1).max(100).nullish() }),
  type: z.object({
    text: z
      .string()
      .min(1)
      .max(10_000)
      .regex(/^[\P{Cc}\n\t]*$/u, "Holds a control character."),
  }),
  drag: pointing.extend({ start_coordinate: pair }),
  scroll: pointing.extend({
    scroll_direction: z.enum(["up", "down", "left", "right"]),
    scroll_amount: z.int().min(1).max(100),
  }),
  wait: z.object({ duration: z.number().min(0) }),
  zoom: z.object({ region: z.tuple([z.number(), z.number(), z.number(), z.number()]) }),
};

export interface Leave {
  /** It may scroll and hover, but not click or type. */
  onlyLooks: boolean;
  /** The names of the secrets that it may type. */
  secrets: readonly string[];
}

/** The computer toolset, on a trail. Each point is given a name first, so that what lands is what will be replayed. */
export class Computer {
  #pointer?: Point;

  constructor(
    private readonly trail: Trail,
    private readonly leave: Leave,
  ) {}

  /** Throws a `Halt` for the app or desktop, and any other error for a call that the model can mend. */
  async use(name: string, input: unknown): Promise<{ content: Content; actions?: act.Action[] }> {
    const { trail } = this;
    if (name === "wait")
      await trail.look([], () => false, 1000 * Math.min(LONGEST_WAIT_S, INPUTS.wait.parse(input).duration));
    const view = await trail.look();
    if (name === "wait") return { content: [{ type: "text", text: "OK" }] };
    if (name === "screenshot") return { content: await this.show(view) };
    if (name === "zoom") return { content: [await this.#zoom(view, INPUTS.zoom.parse(input).region)] };
    if (this.leave.onlyLooks && name !== "scroll" && name !== "mouse_move")
      throw new Error("This sentence only says what the app shows. If that is not so, call report_bug.");
    if (trail.session.hasExited) throw new Error("The app has exited.");
    const actions = this.#actionsOf(
      name,
      input,
      name === "key" || name === "type" ? view : await trail.session.withTree(view),
    );
    await trail.act(actions);
    return { content: [{ type: "text", text: "OK" }], actions };
  }

  /** The screen as a model is sent it, with any secret blacked out and masked. */
  async show(view: View, when = "now"): Promise<Content> {
    const text = JSON.stringify({
      when,
      app_has_exited: this.trail.session.hasExited || undefined,
      screen_text: view.concealed.lines,
    });
    return [await imageOf(await encodeView(view), view.frame), { type: "text", text }];
  }

  async #zoom(view: View, [x0, y0, x1, y1]: [number, number, number, number]): Promise<Anthropic.ImageBlockParam> {
    const from = mappedBack([x0, y0], view.frame);
    const to = mappedBack([x1, y1], view.frame);
    if (to.x <= from.x || to.y <= from.y) throw new Error("The region is empty. Give its top left corner first.");
    return imageOf(await encodeView(view), view.frame, {
      ...from,
      width: to.x - from.x,
      height: to.y - from.y,
    });
  }

  #actionsOf(name: string, input: unknown, view: View): act.Action[] {
    const aim = (coordinate = pointing.parse(input).coordinate): Target => {
      if (coordinate) this.#pointer = mappedBack(coordinate, view.frame);
      if (!this.#pointer) throw new Error("Give a coordinate.");
      return targetAt(view.scene, pageOf(view), this.#pointer);
    };
    switch (name) {
      case "key": {
        const { text, repeat } = INPUTS.key.parse(input);
        parseChord(text);
        return [act.press(...Array.from({ length: repeat ?? 1 }, () => text))];
      }
      case "type": {
        const { text } = INPUTS.type.parse(input);
        const unknown = namesIn(text).find((each) => !this.leave.secrets.includes(each));
        if (unknown) throw new Error(`The journey names no secret $${unknown}. To type a dollar sign, write $$.`);
        return [act.typeText(text)];
      }
      case "left_click":
        return [act.click(aim())];
      case "double_click":
        return [act.doubleClick(aim())];
      case "triple_click":
        return [act.click(aim()), act.press("End", "shift+Home")];
      case "right_click":
        return [act.rightClick(aim())];
      case "mouse_move":
        return [act.hover(aim())];
      case "left_click_drag":
        return [act.drag(aim(INPUTS.drag.parse(input).start_coordinate), aim())];
      case "scroll": {
        const { scroll_direction, scroll_amount: by, coordinate } = INPUTS.scroll.parse(input);
        return [act.scroll(scroll_direction, coordinate ? { at: aim(), by } : { by })];
      }
      default:
        throw new Error(`There is no tool "${name}" here.`);
    }
  }
}
