import type { InputSim } from "@crowecawcaw/xa11y";
import clipboard from "clipboardy";
import { clock } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { keyNamesOf } from "../key-names.js";
import { DIALOG_LOOKUP_MS, SHIFTED } from "../keystrokes.js";
import { orHalt, type Library } from "./library.js";
import type { Windows } from "./windows.js";

/** A few plain characters, a row of others, or one key. The app must still have the keyboard before each. */
const PIECES = /[ -~]{1,16}|[^\0-~]+|[^]/gu;
/** No system tells when an app has fetched what is pasted. */
const FETCH_MS = 100;
/** On a Mac, Home and End only scroll. */
const ON_A_MAC: Partial<Record<string, string[]>> = { Home: ["Meta", "ArrowLeft"], End: ["Meta", "ArrowRight"] };

export class Keyboard {
  /** What the user had copied, once it has been replaced. */
  #copied?: string;
  #lastWasText = false;

  constructor(
    private readonly library: Library,
    private readonly device: InputSim,
    private readonly windows: Windows,
  ) {}

  press(chord: string, signal: AbortSignal): Promise<void> {
    return this.hold(chord, () => Promise.resolve(), signal);
  }

  async hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const keys = keysOf(chord);
    const isInDialog = async (): Promise<boolean> => (await this.windows.list()).some(({ isDialog }) => isDialog);
    if (keys.at(-1) === "Enter" && this.#lastWasText && (await isInDialog()))
      await clock.sleep(DIALOG_LOOKUP_MS, signal);
    await this.windows.requireFocus(signal);
    this.#lastWasText = false;
    const down: string[] = [];
    try {
      for (const key of keys) {
        await orHalt(`press ${chord}`, this.device.keyDown(key));
        down.unshift(key);
      }
      await work();
    } finally {
      for (const key of down) await orHalt(`let go of ${chord}`, this.device.keyUp(key));
    }
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    for (const piece of text.match(PIECES) ?? []) {
      if (piece < " ") await this.press(piece, signal);
      else await this.#typePiece(piece, signal);
    }
  }

  async paste(text: string, signal: AbortSignal): Promise<void> {
    this.#copied ??= await clipboard.read().catch(() => "");
    await orHalt("use the clipboard", clipboard.write(text));
    await this.press("mod+v", signal);
    await this.windows.surfaces();
    await clock.sleep(FETCH_MS, signal);
    await this.windows.surfaces();
  }

  /** What was pasted may be a secret. */
  async restoreClipboard(): Promise<void> {
    if (this.#copied !== undefined) await clipboard.write(this.#copied).catch(() => undefined);
    this.#copied = undefined;
  }

  async #typePiece(piece: string, signal: AbortSignal): Promise<void> {
    await this.windows.requireFocus(signal);
    const chars = [...piece];
    for (const [at, char] of chars.entries()) {
      try {
        await this.device.typeText(char);
      } catch (error) {
        // The library's message would quote the character.
        if (!(error instanceof this.library.ActionNotSupportedError))
          throw new Halt("desktop-error", "--native could not send a key.");
        // On Linux, only what the keyboard's layout has can be typed.
        await this.paste(chars.slice(at).join(""), signal);
        break;
      }
    }
    this.#lastWasText = true;
  }
}

/** A key is known by what it types without Shift. */
function keysOf(chord: string): string[] {
  const keys = keyNamesOf(chord).flatMap((name) => {
    if (name === undefined)
      throw new Halt("setup", `--native has no key for "${chord}". For a character, use typeText().`);
    if (SHIFTED.test(name)) return ["Shift", name.toLowerCase()];
    return (process.platform === "darwin" && ON_A_MAC[name]) || name;
  });
  return [...new Set(keys)];
}
