import { createReader } from "../evidence/ocr/reader.js";
import type { Reader } from "../evidence/types.js";

/** Keeps one reader warm from journey to journey. One for English starts at once, while the step files load. */
export class Readers {
  #warm: { lang?: string; reader: Reader } = { reader: createReader() };

  /** `folder` is where a language package is looked for, besides the working folder. */
  async get(folder: string, lang?: string): Promise<Reader> {
    if (lang !== this.#warm.lang) {
      await this.close();
      this.#warm = { lang, reader: createReader({ lang, from: [folder] }) };
    }
    return this.#warm.reader;
  }

  close(): Promise<void> {
    return this.#warm.reader.close();
  }
}
