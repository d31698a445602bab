import { createReader } from "../evidence/ocr/reader.js";
import type { Reader } from "../evidence/types.js";

const DEFAULT_LANG = "eng";

/** Keeps one reader warm from journey to journey. It starts on English before any step file says otherwise. */
export class Readers {
  #lang = DEFAULT_LANG;
  #reader = createReader();

  /** `folder` is where a language package is looked for, besides the working folder. */
  async get(folder: string, lang = DEFAULT_LANG): Promise<Reader> {
    if (lang !== this.#lang) {
      await this.#reader.close();
      this.#lang = lang;
      this.#reader = createReader({ lang, from: [folder] });
    }
    return this.#reader;
  }

  close(): Promise<void> {
    return this.#reader.close();
  }
}
