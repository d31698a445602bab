import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Page } from "tesseract.js";
import { UsageError } from "../../../base/errors.js";
import type { Language } from "./languages.js";

const SCRIPT = createRequire(import.meta.url).resolve("tesseract.js/src/worker-script/node/index.js");
const LSTM_ONLY = 1;
/** A line takes well under a second, even on a busy machine. */
const STALL_MS = 60_000;

/** Its real work is in WebAssembly, so the default young generation is memory for nothing. */
const LIMITS = { maxYoungGenerationSizeMb: 4 };

const SETTINGS = {
  // A raw line: Tesseract's own layout analysis drops short words and rescales the rest.
  tessedit_pageseg_mode: "13",
  // Every line arrives black on white, so a second try in negative is wasted.
  tessedit_do_invert: "0",
  user_defined_dpi: "300",
};

/** Stripes to read while there is nothing else to do: WebAssembly is compiled as it is first used. */
const WARM_UP = Buffer.concat([
  Buffer.from("P5 360 36 255\n"),
  Buffer.alloc(360 * 36, Buffer.from("000ffffffffffff00fffffff", "hex")),
]);

interface Reply {
  jobId: number;
  status: "resolve" | "reject" | "progress";
  data: unknown;
}

/**
 * One tesseract.js worker thread. `createWorker` is not used to start it, since that never settles when the
 * language data is bad or the thread dies, cannot be stopped while it loads, shares our stderr, and makes
 * each thread load tsx.
 */
export class OcrWorker {
  private readonly thread = new Worker(SCRIPT, {
    execArgv: [],
    env: {},
    stdout: true,
    stderr: true,
    resourceLimits: LIMITS,
  });
  private readonly jobs = new Map<number, { resolve: (data: unknown) => void; reject: (error: Error) => void }>();
  private readonly ready: Promise<void>;
  private lastJob = 0;
  private failure?: Error;
  /** Lines given to it and not yet read. */
  load = 0;
  isReady = false;

  constructor(language: Language) {
    this.thread.stdout.resume();
    this.thread.stderr.resume();
    this.thread.on("error", (error: Error) => this.fail(`failed: ${error.message}`));
    this.thread.on("exit", () => this.fail("stopped"));
    this.thread.on("message", ({ jobId, status, data }: Reply) => {
      if (status === "resolve") this.jobs.get(jobId)?.resolve(data);
      if (status === "reject") this.jobs.get(jobId)?.reject(new Error(`The OCR worker failed: ${String(data)}`));
    });
    this.ready = this.start(language).catch((error: Error) => {
      throw this.failure ?? new UsageError(`${error.message}, with the language data in ${language.folder}`);
    });
    // The next `recognize` reports it.
    this.ready.catch(() => undefined);
  }

  async recognize(image: Uint8Array): Promise<Page> {
    this.load++;
    try {
      await this.ready;
      return await this.read(image);
    } finally {
      this.load--;
    }
  }

  async close(): Promise<void> {
    this.fail("was closed");
    await this.thread.terminate();
  }

  private async start({ code, folder }: Language): Promise<void> {
    // Under Node, tesseract.js reads this option as a mode, and loads its larger core for `true`.
    await this.ask("load", { options: { lstmOnly: LSTM_ONLY } });
    await this.ask("loadLanguage", { langs: code, options: { langPath: folder, cacheMethod: "none" } });
    await this.ask("initialize", { langs: code, oem: LSTM_ONLY, config: SETTINGS });
    await this.ask("FS", { method: "unlink", args: [`${code}.traineddata`] });
    if (this.load === 0) await this.read(WARM_UP);
    this.isReady = true;
  }

  private read(image: Uint8Array): Promise<Page> {
    return this.ask("recognize", { image, options: {}, output: { text: false, blocks: true } }) as Promise<Page>;
  }

  private ask(action: string, payload: object): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    const jobId = ++this.lastJob;
    const watchdog = setTimeout(() => this.fail(`gave no answer in ${STALL_MS / 1000} s`), STALL_MS);
    return new Promise((resolve, reject) => {
      this.jobs.set(jobId, { resolve, reject });
      this.thread.postMessage({ workerId: "cuestep", jobId, action, payload });
    }).finally(() => {
      clearTimeout(watchdog);
      this.jobs.delete(jobId);
    });
  }

  private fail(what: string): void {
    this.failure ??= new Error(`The OCR worker ${what}`);
    for (const job of this.jobs.values()) job.reject(this.failure);
  }
}
