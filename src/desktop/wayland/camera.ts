import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import type { Size } from "../../base/boxes.js";
import { clock } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { Frame } from "../../evidence/types.js";
import type { Connection } from "./connection.js";

/** The numbers of wlr-screencopy-unstable-v1.xml and wayland.xml. */
const MANAGER = { captureOutput: 0 };
const CAPTURE = { copy: 0, destroy: 1, copyWithDamage: 2, buffer: 0, ready: 2, failed: 3 };
const SHM = { createPool: 0, createBuffer: 0, xrgb: 1 };
/** A copy that is newer than this is the screen as it is: the compositor draws 60 times a second. */
const FRESH_MS = 16;

/** Copies the screen into a file that it shares with the compositor, and only when something has been drawn. */
export class Camera {
  readonly #manager: number;
  readonly #output: number;
  #buffer?: number;
  #size!: Size;
  #frame?: Frame;
  /** When the file was filled. Nothing while the compositor waits for something to be drawn. */
  #filledAt?: number = -Infinity;
  #drawn = Promise.resolve();

  constructor(
    private readonly wayland: Connection,
    private readonly file: string,
  ) {
    this.#manager = wayland.bind("zwlr_screencopy_manager_v1", 2);
    this.#output = wayland.bind("wl_output", 1);
  }

  /** The same object until the pixels change. Callers must take turns. */
  async frame(): Promise<Frame> {
    if (this.#filledAt === undefined) await this.wayland.sync();
    if (this.#filledAt === undefined) return this.#frame!;
    if (clock.now() - this.#filledAt > FRESH_MS) await this.wayland.answer(this.#capture(CAPTURE.copy));
    const pixels = readFileSync(this.file);
    if (!this.#frame?.pixels.equals(pixels)) this.#frame = { ...this.#size, pixels };
    this.#filledAt = undefined;
    this.#drawn = this.#capture(CAPTURE.copyWithDamage).then(
      () => void (this.#filledAt = clock.now()),
      () => void (this.#filledAt = -Infinity),
    );
    return this.#frame;
  }

  /** Resolves once something has been drawn since the last frame. */
  drawn(): Promise<void> {
    return this.#drawn;
  }

  #capture(how: number): Promise<void> {
    const { wayland } = this;
    return new Promise((resolve, reject) => {
      const capture: number = wayland.newObject((event, body) => {
        if (event === CAPTURE.buffer) wayland.send(capture, how, [(this.#buffer ??= this.#share(body))]);
        if (event !== CAPTURE.ready && event !== CAPTURE.failed) return;
        wayland.send(capture, CAPTURE.destroy);
        if (event === CAPTURE.ready) resolve();
        else reject(new Halt("desktop-error", "The compositor (sway) could not copy its screen."));
      });
      wayland.send(this.#manager, MANAGER.captureOutput, [capture, 0, this.#output]);
    });
  }

  #share(wanted: Buffer): number {
    const { wayland, file } = this;
    const width = wanted.readUInt32LE(4);
    const height = wanted.readUInt32LE(8);
    this.#size = { width, height };
    writeFileSync(file, "", { mode: 0o600 });
    truncateSync(file, 4 * width * height);
    const shm = wayland.bind("wl_shm", 1);
    const pool = wayland.newObject();
    wayland.send(shm, SHM.createPool, [pool, 4 * width * height], { file });
    const buffer = wayland.newObject();
    wayland.send(pool, SHM.createBuffer, [buffer, 0, width, height, 4 * width, SHM.xrgb]);
    return buffer;
  }
}
