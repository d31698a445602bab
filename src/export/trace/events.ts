import { fileURLToPath } from "node:url";
import { portablePath } from "../../base/paths.js";
import type { Asked, OpenPage, PageEvent } from "../../desktop/page.js";
import type { Literals } from "../literals.js";
import { NotCarried } from "../query.js";
import type { OpenDialog } from "./cue-writer.js";
import type { Inputs } from "./inputs.js";
import type { Act, SpecStep } from "./statement.js";

/** Writes what the browser does by itself into the act that caused it, since Playwright must expect it beforehand. */
export class Events {
  /** The front tab, and its variable. */
  tab?: OpenPage;
  variable = "page";
  /** What the browser is asking, and the act that made it. */
  asked?: { kind: Asked; act?: Act };
  dialog?: OpenDialog;
  readonly #variables = new Map<OpenPage, string>();

  constructor(
    private readonly url: string,
    private readonly literals: Literals,
    private readonly inputs: Inputs,
  ) {}

  /** Throws `NotCarried`. */
  write(body: SpecStep["body"], event: PageEvent): void {
    const { inputs, literals, variable } = this;
    const { last } = inputs;
    switch (event.type) {
      case "goTo":
        return void inputs.add(body, variable, [`await ${variable}.goto(${this.#address(event.url)});`]);
      case "shortcut":
        if (last) Object.assign(last, { code: [`await ${variable}.${event.does}();`], locator: undefined });
        // The key needed no field to have the keyboard.
        if (typeof body.at(-2) === "object" && "subject" in (body.at(-2) as object)) body.splice(-2, 1);
        return;
      case "front":
        return this.#bringToFront(event.tab);
      case "download":
        // A name with a number in it may have the date.
        if (last) last.download = { name: /\d/.test(event.name) ? undefined : literals.of(event.name) };
        return;
      case "asked":
        this.asked = { kind: event.kind, act: last };
        if (!last || event.kind === "files" || event.kind === "options") return;
        this.dialog = { message: event.message, index: (last.dialogs ??= []).push("true") - 1 };
        return;
      case "answered":
        return this.#answer(event.texts);
    }
  }

  #answer(texts: string[] | undefined): void {
    const { asked, dialog, inputs } = this;
    this.asked = undefined;
    this.dialog = undefined;
    if (!asked?.act) return;
    if (dialog) asked.act.dialogs![dialog.index] = this.literals.of(texts ? (texts[0] ?? true) : false);
    else if (asked.kind === "files") inputs.upload(asked.act, texts ?? []);
    else if (texts) inputs.choose(texts[0]!);
    else asked.act.code = [];
  }

  #bringToFront(tab: OpenPage): void {
    const { action, last } = this.inputs;
    if (!this.#variables.has(tab)) {
      const isFirst = !last || action?.type === "restart";
      const name = isFirst ? "page" : `tab${new Set(this.#variables.values()).size + 1}`;
      this.#variables.set(tab, name);
      if (!isFirst) last.newTab = name;
    }
    this.tab = tab;
    this.variable = this.#variables.get(tab)!;
  }

  /** A page of the app is given from the spec's `baseURL`, and a file from the project's folder. */
  #address(address: string): string {
    const { protocol, origin, pathname, search, hash, password } = new URL(address);
    if (protocol === "file:") {
      const file = this.literals.of(portablePath(fileURLToPath(address)));
      return `pathToFileURL(${file}).href${search + hash && ` + ${this.literals.of(search + hash)}`}`;
    }
    const isOwn = origin === new URL(this.url).origin && !pathname.startsWith("//");
    if (password && !isOwn) throw new NotCarried("its URL has a password");
    return this.literals.of(isOwn ? pathname + search + hash : address);
  }
}
