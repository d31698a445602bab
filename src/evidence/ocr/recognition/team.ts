import { availableParallelism } from "node:os";
import type { Page } from "tesseract.js";
import type { Language } from "./languages.js";
import { OcrWorker } from "./worker.js";

/** For one language: one for each core of a small CI machine. Each has its own copy of the model. */
export const WORKERS = 2;
/** With more cores than workers, one that starts takes nothing from the app. */
const HAS_SPARE_CORES = availableParallelism() > WORKERS;
/** Starting a worker takes about as long as reading this many bytes of pictures, which is about 200 lines. */
const START_COST_BYTES = 1_000_000;

/** The workers of one language. On a small machine, a further one starts only once enough lines have had to wait. */
export class Team {
  readonly #workers: OcrWorker[];
  #waitedBytes = 0;
  #isClosed = false;

  constructor(
    private readonly language: Language,
    private readonly most: number,
  ) {
    this.#workers = Array.from({ length: HAS_SPARE_CORES ? most : 1 }, () => new OcrWorker(language));
  }

  recognize(image: Uint8Array): Promise<Page> {
    const ready = this.#workers.filter(({ isReady }) => isReady);
    const worker = (ready.length > 0 ? ready : this.#workers).reduce((a, b) => (b.load < a.load ? b : a));
    if (worker.load > 0) this.#waitedBytes += image.length;
    if (this.#waitedBytes > START_COST_BYTES && this.#workers.length < this.most && !this.#isClosed)
      this.#workers.push(new OcrWorker(this.language));
    return worker.recognize(image);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#workers.map((worker) => worker.close()));
  }
}
