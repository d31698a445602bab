import { middle } from "../../base/boxes.js";
import { isInside, portablePath } from "../../base/paths.js";
import type { PageInput } from "../../desktop/page.js";
import { isSelecting } from "../../dsl/parts.js";
import type { Point } from "../../dsl/targets.js";
import type { TaggedAction } from "../../session/actions/kind.js";
import { targetsOf } from "../../session/actions/kinds.js";
import type { Literals } from "../literals.js";
import { patternsOf } from "../patterns.js";
import { NotCarried, type Argument, type Query } from "../query.js";
import { checkableAt, focusedField, locatorAt } from "./controls.js";
import { locatorOf, type Wording } from "./locators.js";
import type { PageState } from "./page-state.js";
import type { Act, SpecStep } from "./statement.js";

type Body = SpecStep["body"];

/** Writes the input of one action of a journey as Playwright's actions. Its methods throw `NotCarried`. */
export class Inputs {
  action?: TaggedAction;
  /** The last act, which is the cause of whatever the browser does next. */
  last?: Act;
  /** The field that was clicked last, and whether its line has been selected since. */
  #field?: { act: Act; isSelected: boolean };
  /** The locator that the last act has given the keyboard to. */
  #hasFocus?: string;
  /** What the last target was called, so that a field's click and its text get the same locator. */
  #wordingOfField: Wording = {};
  /** The action under way has been written whole, so the rest of its input is not. */
  #isWritten = false;

  constructor(private readonly literals: Literals) {}

  begin(action: TaggedAction): void {
    this.action = action;
    this.#isWritten = false;
    if (isSelecting(action) && this.#field && this.#field.act === this.last) {
      this.#field.isSelected = true;
      this.#isWritten = true;
    }
  }

  get needsPage(): boolean {
    return !this.#isWritten;
  }

  add(body: Body, page: string, code: string[], more: Partial<Act> = {}): Act {
    this.last = { page, code, ...more };
    this.#hasFocus = more.locator;
    body.push(this.last);
    return this.last;
  }

  async setChecked(body: Body, state: PageState, point: Point): Promise<void> {
    const isOn = this.action?.type === "setChecked" && this.action.on;
    // If this fails, its clicks are written instead.
    const box = await checkableAt(state, point, this.#wording(0)).catch(() => undefined);
    if (!box) return;
    this.#call(body, box.query, isOn ? "check" : "uncheck", { force: box.isCovered || undefined });
    this.#isWritten = true;
  }

  async write(body: Body, state: PageState, input: PageInput): Promise<void> {
    const { page } = state;
    const at = (point: Point, index = 0): Promise<Query> => locatorAt(state, point, this.#wording(index));
    switch (input.type) {
      case "click": {
        const { how, held } = input;
        const options = { button: ["right", "middle"].includes(how) ? how : undefined, modifiers: held[0] && held };
        const act = this.#call(body, await at(input.point), how === "double" ? "dblclick" : "click", options);
        this.#field = { act, isSelected: false };
        return;
      }
      case "hover":
        return void this.#call(body, await at(input.point), "hover");
      case "drag":
        return void this.#call(body, await at(input.point), "dragTo", await at(input.to, 1));
      case "scroll":
        return this.#scroll(body, state, input);
      case "hold":
        if (this.action?.type === "holdKey") this.#keys(body, page, "press", input.chord, { delay: this.action.ms });
        return;
      case "press":
        return this.#press(body, state, input.chord);
      case "type":
        return this.#type(body, state, input.text);
      case "paste": {
        const copy = `await ${page.page}.evaluate((text) => navigator.clipboard.writeText(text), ${this.literals.of(input.text)});`;
        body.push('await context.grantPermissions(["clipboard-write"]);', copy);
        return this.#press(body, state, "ControlOrMeta+v");
      }
    }
  }

  /** The click that opened a `<select>` becomes the choice. */
  choose(label: string): void {
    this.last!.code = [`await ${this.last!.locator}.selectOption(${this.literals.of({ label })});`];
  }

  upload(act: Act, files: readonly string[]): void {
    if (!files.every((file) => isInside(file, process.cwd())))
      throw new NotCarried("the file that it uploads is outside the project");
    const paths = files.map((file) => portablePath(file));
    act.files = this.literals.of(paths.length === 1 ? paths[0] : paths);
  }

  async #press(body: Body, state: PageState, chord: string): Promise<void> {
    if (this.#field?.isSelected && chord === "Backspace") return this.#type(body, state, "");
    const query = await this.#focused(body, state);
    if (query) this.#call(body, query, "press", chord);
    else this.#keys(body, state.page, "press", chord);
    if (/Enter|Tab|Escape/.test(chord)) this.#hasFocus = undefined;
  }

  async #type(body: Body, state: PageState, text: string): Promise<void> {
    const clicked = this.#field?.isSelected ? this.#field.act : undefined;
    this.#field = undefined;
    const field = focusedField(state);
    const isWhole = field && (clicked ? !field.value?.includes("\n") : !field.value);
    const query = await this.#focused(body, state);
    if (clicked && !isWhole) for (const key of ["End", "Shift+Home"]) this.#keys(body, state.page, "press", key);
    if (!query) return this.#keys(body, state.page, ...(text ? ["type", text] : ["press", "Backspace"]));
    if (!isWhole) return void this.#call(body, query, ...(text ? ["pressSequentially", text] : ["press", "Backspace"]));

    const act = text ? this.#call(body, query, "fill", text) : this.#call(body, query, "clear");
    const clear = clicked ? [`await ${act.locator}.clear();`] : [];
    if (text) act.keyByKey = [...clear, `await ${act.locator}.pressSequentially(${this.literals.of(text)});`];
    // Filling a field gives it the keyboard. Only a click that did more is still needed.
    const didMore = clicked && (clicked.locator !== act.locator || clicked.dialogs || clicked.newTab);
    if (clicked && !didMore) Object.assign(clicked, { keyByKey: clicked.code, code: [] });
  }

  /** The field with the keyboard. Playwright would give it that by itself, so the spec first asserts that the page has. */
  async #focused(body: Body, state: PageState): Promise<Query | undefined> {
    const field = focusedField(state);
    const query = field && (await locatorOf(state, field, this.#wordingOfField).catch(() => undefined));
    const subject = query && this.literals.of(query);
    if (subject && subject !== this.#hasFocus) body.push({ subject, matcher: "toBeFocused()" });
    return query;
  }

  async #scroll(body: Body, state: PageState, input: PageInput & { type: "scroll" }): Promise<void> {
    const { point, direction, pixels } = input;
    const until = this.action?.type === "scroll" ? this.action.until : undefined;
    // Playwright scrolls to the option of a list by itself.
    if (this.action?.type !== "scroll") return;
    const by = direction === "up" || direction === "left" ? -pixels : pixels;
    const wheel = `await ${state.page.page}.mouse.wheel(${direction === "up" || direction === "down" ? `0, ${by}` : `${by}, 0`});`;
    const patterns = until === undefined ? [] : patternsOf(until).slice(0, 2);
    const texts = patterns.map((pattern) => state.startFor().with("getByText", pattern));
    const there = await state.firstUnique([...patterns.map((each) => state.page.with("getByText", each)), ...texts]);
    this.#isWritten = until !== undefined;
    if (there) return void this.#call(body, there, "scrollIntoViewIfNeeded");

    const isPage = point.x === middle(state.root.box!).x && point.y === middle(state.root.box!).y;
    const over = await locatorAt(state, point, this.#wording(0)).catch((error: unknown) => {
      if (!isPage) throw error;
    });
    if (over) this.#call(body, over, "hover");
    if (until === undefined) return void this.add(body, state.page.page, [wheel]);
    const shows = `await expect(${this.literals.of(texts[1]!.visible.with("first"))}).toBeInViewport({ timeout: 250 });`;
    this.add(body, state.page.page, [
      "await expect(async () => {",
      `  ${wheel}`,
      `  ${shows}`,
      "}).toPass({ intervals: [0] });",
    ]);
  }

  #wording(index: number): Wording {
    const target = this.action && targetsOf(this.action)[index];
    this.#wordingOfField = {
      name: target?.text ?? (target && "name" in target ? target.name : undefined),
      near: target?.near,
    };
    return this.#wordingOfField;
  }

  #call(body: Body, query: Query, ...[method, ...args]: Argument[]): Act {
    const locator = this.literals.of(query);
    return this.add(body, query.page, [`await ${locator}.${method as string}(${this.literals.list(args)});`], {
      locator,
    });
  }

  #keys(body: Body, { page }: Query, ...[method, ...args]: Argument[]): void {
    this.add(body, page, [`await ${page}.keyboard.${method as string}(${this.literals.list(args)});`]);
  }
}
