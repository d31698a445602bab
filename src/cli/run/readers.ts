import { findLanguages } from "../../screen/ocr/languages.js";
import { createReader } from "../../screen/reader.js";
import type { Reader } from "../../screen/types.js";

const DEFAULT_LANG = "eng";

/** Keeps one reader warm from journey to journey. It starts on English before any step file says otherwise. */
export class Readers {
  #lang = DEFAULT_LANG;
  #reader = createReader();

  /** `folders` are where language packages are looked for, besides the working folder. */
  constructor(private readonly folders: string[]) {}

  /** Throws a UsageError if the language is not installed. */
  check(lang = DEFAULT_LANG): void {
    findLanguages(lang, this.folders);
  }

  async get(lang = DEFAULT_LANG): Promise<Reader> {
    if (lang !== this.#lang) {
      await this.#reader.close();
      [this.#lang, this.#reader] = [lang, createReader({ lang, from: this.folders })];
    }
    return this.#reader;
  }

  close(): Promise<void> {
    return this.#reader.close();
  }
}
