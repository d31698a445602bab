import type { Browser } from "playwright-core";
import type { Box, Size } from "../../base/boxes.js";
import { packaged } from "../../base/paths.js";
import type { Asked, PageEvent } from "../page.js";
import { Tab } from "./tab.js";

/** No request is made for it. It is https so that the page may use the clipboard. */
const ADDRESS = "https://cuestep.invalid/";

export interface Question {
  kind: Asked;
  title?: string;
  message?: string;
  /** What a prompt's field starts with. */
  value?: string;
  options?: { label: string; isDisabled: boolean; isSelected: boolean }[];
  /** The control that the options are for. */
  under?: Box;
}

/** Is given the text that was typed, or the index of the option. Gives what a listener is told of it. */
export type Reply = (text: string | undefined) => Promise<string[] | undefined>;

/** What `assets/stand-in.js` defines. */
declare const standIn: { show(question: Question): Box; answer?: { text?: string } };
declare const navigator: { clipboard: { readText(): Promise<string>; writeText(text: string): Promise<void> } };

/**
 * A headless browser draws no alert, file chooser or list of a `<select>`. A page of our own draws them instead, apart
 * from the app's, and is laid over that. They are then read and worked as on a desktop.
 */
export class StandIn {
  /** While a question is open. */
  open?: { tab: Tab; box: Box; question: Question };
  #tab?: Promise<Tab>;
  readonly #waiting: { question: Question; reply: Reply }[] = [];
  #showing: Promise<void> = Promise.resolve();

  constructor(
    private readonly browser: Browser,
    private readonly size: Size,
    private readonly tell: (event: PageEvent) => void,
  ) {}

  ask(question: Question, reply: Reply): void {
    this.tell({ type: "asked", kind: question.kind, message: question.message ?? "" });
    this.#waiting.push({ question, reply });
    if (this.#waiting.length === 1) this.#showNext();
  }

  /** Waits until a question that has been asked shows. */
  shown(): Promise<void> {
    return this.#showing;
  }

  /** To be called after each input for it. */
  async passAnswerOn(): Promise<void> {
    const answer = await this.open?.tab.page.evaluate(() => standIn.answer);
    if (!answer) return;
    this.open = undefined;
    const { reply } = this.#waiting.shift()!;
    this.#showNext();
    this.tell({ type: "answered", texts: await reply(answer.text) });
  }

  /** The pages that asked have closed. */
  forget(): void {
    this.open = undefined;
    this.#waiting.length = 0;
  }

  async readClipboard(): Promise<string> {
    return (await this.#start()).page.evaluate(() => navigator.clipboard.readText());
  }

  async writeClipboard(text: string): Promise<void> {
    await (await this.#start()).page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  }

  #showNext(): void {
    const [next] = this.#waiting;
    if (!next) return;
    const show = async ({ question } = next): Promise<void> => {
      const tab = await this.#start();
      const box = await tab.page.evaluate((asked) => standIn.show(asked), question);
      await tab.camera.shoot();
      this.open = { tab, box, question };
    };
    // It fails only when the browser has gone, which is reported by itself.
    this.#showing = show().catch(() => undefined);
  }

  #start(): Promise<Tab> {
    const start = async (): Promise<Tab> => {
      const permissions = ["clipboard-read", "clipboard-write"];
      const page = await this.browser.newPage({ viewport: this.size, permissions });
      await page.route("**", (route) => {
        const isScript = route.request().resourceType() === "script";
        return route.fulfill({ path: packaged(`assets/stand-in.${isScript ? "js" : "html"}`) });
      });
      await page.goto(ADDRESS);
      return Tab.of(page, this.size);
    };
    return (this.#tab ??= start());
  }
}
