import { createReader } from "../evidence/ocr/reader.js";
import type { Reader } from "../evidence/types.js";

/** Keeps one reader warm from journey to journey. It first starts beside the desktop, which waits more than it works. */
export class Readers {
  #warm?: { lang?: string; reader: Reader };

  /** `folder` is where a language package is looked for, besides the working folder. */
  async get(folder: string, lang?: string): Promise<Reader> {
    if (!this.#warm || lang !== this.#warm.lang) {
      await this.close();
      this.#warm = { lang, reader: createReader({ lang, from: [folder] }) };
    }
    return this.#warm.reader;
  }

  async close(): Promise<void> {
    await this.#warm?.reader.close();
  }
}
