import { setFlagsFromString } from "node:v8";
import { createReader } from "../../screen/reader.js";
import type { Reader } from "../../screen/types.js";

const DEFAULT_LANG = "eng";

// Left alone, V8 lets more garbage pile up the longer a process lives. In the memory benchmark, the peak at 500 steps
// was 1.17 of that at 50, and with these it is 0.95.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--heap-growing-percent=25");

/** Keeps one reader warm from journey to journey. It starts on English before any step file says otherwise. */
export class Readers {
  #lang = DEFAULT_LANG;
  #reader = createReader();

  /** `folder` is where a language package is looked for, besides the working folder. */
  async get(folder: string, lang = DEFAULT_LANG): Promise<Reader> {
    if (lang !== this.#lang) {
      await this.#reader.close();
      [this.#lang, this.#reader] = [lang, createReader({ lang, from: [folder] })];
    }
    return this.#reader;
  }

  close(): Promise<void> {
    return this.#reader.close();
  }
}
