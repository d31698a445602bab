import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import sharp, { type Region } from "sharp";
import { artefact, type Story } from "../story.js";
import { contentOf } from "./content.js";
import { Html, h } from "./html.js";

const MB = 2 ** 20;
/** Past these, a page is slow to open and hard to pass on. The runs are taken in the page's order, failures first. */
export const BUDGET = { pictures: 48 * MB, recordings: 24 * MB };
const WIDEST = 1600;

export type Left = "missing" | "too large";

export interface Embedded {
  id: string;
  /** The part of the screen that it shows. */
  region: Region;
}

/** The pictures and recordings of a page. Each is in it once, as data that is decoded only when it is shown. */
export class Media {
  readonly #byContent = new Map<string, Promise<Embedded | Left>>();
  readonly #blocks: Html[] = [];
  readonly #left = { ...BUDGET };

  async picture(story: Story, name: string | null | undefined): Promise<Embedded | Left> {
    const file = artefact(story, name);
    const png = file && (await readFile(file).catch(() => undefined));
    if (!png) return "missing";
    const hash = createHash("sha256").update(png).digest("hex");
    if (!this.#byContent.has(hash))
      this.#byContent.set(
        hash,
        this.#embed(png).catch(() => "missing"),
      );
    return this.#byContent.get(hash)!;
  }

  recording({ recording }: Story): { id: string } | Left {
    if (!recording) return "missing";
    const { size } = statSync(recording.file);
    if (size === 0) return "missing";
    if (size > this.#left.recordings) return "too large";
    this.#left.recordings -= size;
    return { id: this.#add("video/mp4", readFileSync(recording.file)) };
  }

  /** For the end of the page, so that the browser shows all else first. */
  get blocks(): Html[] {
    return this.#blocks;
  }

  async #embed(png: Buffer): Promise<Embedded | Left> {
    if (this.#left.pictures <= 0) return "too large";
    const region = await contentOf(png);
    const webp = await sharp(png)
      .extract(region)
      .resize({ width: WIDEST, withoutEnlargement: true })
      .webp({ quality: 85, effort: 2 })
      .toBuffer();
    this.#left.pictures -= webp.length;
    return { id: this.#add("image/webp", webp), region };
  }

  #add(type: string, bytes: Buffer): string {
    const id = `media-${this.#blocks.length}`;
    const data = new Html(bytes.toString("base64"));
    this.#blocks.push(h`<script type="text/plain" id="${id}" data-type="${type}">${data}</script>`);
    return id;
  }
}
