import * as act from "../../dsl/actions.js";
import type { Point, Target } from "../../dsl/targets.js";
import type { Observation } from "../../evidence/observation.js";
import { cut } from "../../evidence/pictures/picture.js";
import type { View } from "../../evidence/view.js";
import { pageOf, textsOf, type Page } from "../page.js";
import { byName, literal } from "../secret-names.js";
import { fieldsOn, targetAt } from "../targets.js";
import type { Beat } from "../trail.js";
import { slug } from "../write/describe.js";
import { SHORTEST_SECRET, isEchoed } from "./echo.js";
import type { Gesture } from "./gestures.js";

/** An app draws what was typed within this time. */
const LAG_MS = 1500;

/** A gesture, and the screen around it. Times are on this process's clock. */
export interface Take {
  gesture: Gesture;
  before: Observation;
  began: number;
  ended: number;
  /** For typing: the frames just after its last key. A fast typist has gone on before the text is drawn. */
  echoes: Observation[];
}

/** Turns gestures into beats, in order. Text that the app did not show becomes a secret's name. */
export class Transcriber {
  readonly beats: Beat[] = [];
  readonly warnings: string[] = [];
  /** The secrets that were not known before, by name. */
  readonly found = new Map<string, string>();
  #typed?: { text: string; ended: number };
  /** The keyboard is still in the field that took a secret. */
  #isInSecret = false;

  /** `read` must mask with `secrets`, which grows. */
  constructor(
    private readonly read: (observation: Observation, texts: string[]) => Promise<View>,
    private readonly secrets: Map<string, string>,
  ) {}

  /** `after` is the screen as the person left it, which it reached at `changedAt`. */
  async add(take: Take, after: Observation, changedAt: number): Promise<Beat | undefined> {
    const { gesture } = take;
    const before = await this.read(take.before, []);
    const actions =
      gesture.type === "type"
        ? await this.#typing(take, gesture.text, before, after)
        : this.#actionsOf(gesture, before);
    if (gesture.type !== "type")
      this.#isInSecret &&= gesture.type === "press" && /^(Left|Right|Home|End|Delete|BackSpace)$/.test(gesture.chord);
    if (actions.length === 0) return undefined;
    const seen = [{ page: pageOf(await this.read(after, [])), ms: Math.max(0, changedAt - take.ended) }];
    this.beats.push({ actions, before: pageOf(before), seen });
    return this.beats.at(-1);
  }

  #actionsOf(gesture: Exclude<Gesture, { type: "type" }>, view: View): act.Action[] {
    const aim = (point: Point): Target => targetAt(view.scene, pageOf(view), point);
    switch (gesture.type) {
      case "press":
        return [act.press(gesture.chord)];
      case "click":
        if (gesture.count > 2) return [act.click(aim(gesture.point)), act.press("End", "shift+Home")];
        return [(gesture.count === 2 ? act.doubleClick : act.click)(aim(gesture.point))];
      case "rightClick":
        return [act.rightClick(aim(gesture.point))];
      case "otherClick":
        return [act.click(aim(gesture.point), gesture.options)];
      case "drag":
        return [act.drag(aim(gesture.point), aim(gesture.to))];
      case "scroll":
        return [act.scroll(gesture.direction, { at: aim(gesture.point), by: gesture.by })];
      case "unsupported":
        this.warnings.push(`${gesture.what} was left out: a step file has no action for it.`);
        return [];
    }
  }

  async #typing({ began, ended, echoes }: Take, text: string, before: View, after: Observation): Promise<act.Action[]> {
    if (text === "") return [];
    const lagging = this.#typed && began - this.#typed.ended < LAG_MS ? this.#typed.text : "";
    this.#typed = { text, ended };
    const known = [...this.secrets].find(([, value]) => value === text)?.[0];
    if (known) return [act.typeText(`$${known}`)];

    const unmasked = (view: View): Page => view.scene;
    let isShown = !this.#isInSecret && [...text.trim()].length < SHORTEST_SECRET;
    for (const observation of new Set([after, ...echoes.toReversed()])) {
      if (!isShown)
        isShown = isEchoed(text, unmasked(before), [unmasked(await this.read(observation, [text]))], lagging);
    }
    this.#isInSecret = !isShown;
    if (isShown) return [act.typeText(byName(literal(text), this.secrets))];
    const stem = slug(labelOfTyping(before, [after, ...echoes]) ?? "", "_").replace(/^(?![a-z]\w*$).*/, "password");
    let name = stem;
    for (let count = 2; this.secrets.has(name); count++) name = `${stem}_${count}`;
    for (const secrets of [this.secrets, this.found]) secrets.set(name, text);
    return [act.typeText(`$${name}`)];
  }
}

/** The label of the last field whose pixels changed. The one before it may have lost its focus ring meanwhile. */
function labelOfTyping(before: View, afters: Observation[]): string | undefined {
  const fields = fieldsOn(before.scene, textsOf(pageOf(before))).filter(({ sign }) => sign !== "centred hint");
  const changesOf = afters.map(({ frame }) =>
    fields.filter(({ box }) => Buffer.compare(cut(before.frame, box).rgba, cut(frame, box).rgba) !== 0),
  );
  const changed = changesOf.find((each) => each.length > 0) ?? [];
  return (changed.findLast(({ sign }) => sign === "label") ?? changed.at(-1))?.label;
}
