import { EventEmitter, once } from "node:events";
import { constants, createInflate } from "node:zlib";
import type { Box } from "../../base/boxes.js";
import { abortable, clock, seconds } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import type { Point } from "../../dsl/targets.js";
import { isSameFrame } from "../../evidence/observation.js";
import type { Frame } from "../../evidence/types.js";
import { Canvas } from "./canvas.js";
import { Clipboard } from "./clipboard.js";
import { shakeHands } from "./handshake.js";
import { Wire, numbers } from "./wire.js";

/** A server that has sent nothing for this long, while it owes an answer, is taken for lost. */
export const SILENCE_MS = 10_000;
const SENT = { pixelFormat: 0, encodings: 2, updateRequest: 3, key: 4, pointer: 5 };
const HEARD = { update: 0, bell: 2, cutText: 3 };
/** The best first. A client that takes the cursor's shape gets pictures without the cursor in them. */
const ENCODINGS = { copy: 1, zrle: 16, raw: 0, cursor: -239, desktopSize: -223, extendedClipboard: 0xc0a1e5ce | 0 };
/** 32 bits, with the lowest byte first, and eight each of red, green and blue. */
const PIXEL_FORMAT = Buffer.concat([
  numbers(1, 32, 24, 0, 1),
  numbers(2, 255, 255, 255),
  numbers(1, 16, 8, 0, 0, 0, 0),
]);

/** One connection to a VNC server. It is never made again, so no input can arrive twice. */
export class VncClient {
  readonly clipboard: Clipboard;
  /** The screen after the last whole update. */
  frame!: Frame;
  readonly #wire: Wire;
  readonly #failed = new AbortController();
  /** Aborts with a `Halt` when the connection is lost. */
  readonly signal: AbortSignal = this.#failed.signal;
  /** `change` follows an update that changed the frame, and `corner` one that had the first pixel in it. */
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #inflate = createInflate({ flush: constants.Z_SYNC_FLUSH });
  #canvas!: Canvas;

  constructor(private readonly address: string) {
    this.#wire = new Wire(address);
    this.clipboard = new Clipboard(this.#wire);
  }

  /** Ends with the first picture. */
  async open(password: string | undefined, signal: AbortSignal): Promise<void> {
    const first = once(this.#events, "corner");
    this.#serve(password).catch((error: unknown) => {
      const why = error instanceof RangeError ? "sent a picture that is damaged" : messageOf(error);
      this.#failed.abort(new Halt("desktop-error", `The VNC server at ${this.address} ${why}.`));
      this.close();
    });
    await this.#answer(first, signal);
  }

  close(): void {
    this.#wire.fail("was left");
    this.#inflate.destroy();
  }

  /** Waits until the server has taken all that was sent, and has told of its screen. */
  async sync(signal?: AbortSignal): Promise<void> {
    const answered = once(this.#events, "corner");
    // Only this kind of request must be answered at once.
    this.#request(false, { x: 0, y: 0, width: 1, height: 1 });
    await this.#answer(answered, signal);
  }

  /** Waits for the frame to change, for `ms` at most. */
  async changed(ms: number, signal?: AbortSignal): Promise<void> {
    const over = new AbortController();
    const change = once(this.#events, "change", { signal: over.signal });
    const ending = AbortSignal.any([this.signal, over.signal, ...(signal ? [signal] : [])]);
    await Promise.race([change, clock.sleep(ms, ending)]).finally(() => over.abort());
  }

  key(keysym: number, isDown: boolean): void {
    this.#wire.write(numbers(1, SENT.key, Number(isDown), 0, 0), numbers(4, keysym));
  }

  /** `buttons` has a bit for each that is down, the left one lowest. */
  pointer({ x, y }: Point, buttons = 0): void {
    this.#wire.write(numbers(1, SENT.pointer, buttons), numbers(2, Math.floor(x), Math.floor(y)));
  }

  async #answer(answered: Promise<unknown>, signal?: AbortSignal): Promise<void> {
    const since = clock.now();
    const timer = setInterval(() => {
      if (clock.now() - Math.max(since, this.#wire.heardAt) > SILENCE_MS)
        this.#wire.fail(`did not answer in ${seconds(SILENCE_MS)}`);
    }, SILENCE_MS / 20);
    await abortable(abortable(answered, this.signal), signal).finally(() => clearInterval(timer));
  }

  async #serve(password: string | undefined): Promise<never> {
    const wire = this.#wire;
    this.#canvas = new Canvas(await shakeHands(wire, password));
    const encodings = Object.values(ENCODINGS);
    wire.write(numbers(1, SENT.pixelFormat, 0, 0, 0), PIXEL_FORMAT);
    wire.write(numbers(1, SENT.encodings, 0), numbers(2, encodings.length), numbers(4, ...encodings));
    this.#request(false);
    for (;;) {
      const type = await wire.number(1);
      if (type === HEARD.update) await this.#update();
      else if (type === HEARD.cutText) await this.clipboard.receive();
      else if (type !== HEARD.bell) throw new Error(`sent a message of the unknown type ${type}`);
    }
  }

  #request(isIncremental: boolean, box: Box = { ...this.#canvas, x: 0, y: 0 }): void {
    const { x, y, width, height } = box;
    this.#wire.write(numbers(1, SENT.updateRequest, Number(isIncremental)), numbers(2, x, y, width, height));
  }

  async #update(): Promise<void> {
    const before = this.#canvas;
    const drawn: Box[] = [];
    for (let count = (await this.#wire.read(3)).readUInt16BE(1); count > 0; count--) {
      const head = await this.#wire.read(12);
      const [x, y, width, height] = [0, 2, 4, 6].map((at) => head.readUInt16BE(at)) as [number, number, number, number];
      if (await this.#draw({ x, y, width, height }, head.readInt32BE(8))) drawn.push({ x, y, width, height });
    }
    const isResized = this.#canvas !== before;
    this.#request(!isResized);
    // A new screen is black until its picture comes, and that must not be taken for what the app shows.
    if (isResized || drawn.length === 0) return;
    const frame = this.#canvas.snapshot();
    if (!this.frame || !isSameFrame(frame, this.frame)) {
      this.frame = frame;
      this.#events.emit("change");
    }
    if (drawn.some(({ x, y }) => x === 0 && y === 0)) this.#events.emit("corner");
  }

  /** Tells whether the rectangle held pixels of the screen. */
  async #draw(box: Box, encoding: number): Promise<boolean> {
    const wire = this.#wire;
    const { width, height } = box;
    if (encoding === ENCODINGS.desktopSize) this.#canvas = new Canvas(box);
    if (encoding === ENCODINGS.cursor) await wire.read((4 * width + Math.ceil(width / 8)) * height);
    if (encoding === ENCODINGS.desktopSize || encoding === ENCODINGS.cursor) return false;

    const canvas = this.#canvas;
    canvas.check(box);
    if (encoding === ENCODINGS.raw) canvas.drawRaw(box, await wire.read(4 * width * height));
    else if (encoding === ENCODINGS.copy) canvas.copy(box, { x: await wire.number(2), y: await wire.number(2) });
    else if (encoding === ENCODINGS.zrle)
      canvas.drawTiles(box, await this.#inflated(await wire.read(await wire.number(4))));
    else throw new Error(`sent pixels in the encoding ${encoding}, which it was not offered`);
    return true;
  }

  /** One zlib stream runs through the whole connection. */
  #inflated(bytes: Buffer): Promise<Buffer> {
    const inflate = this.#inflate;
    const chunks: Buffer[] = [];
    return new Promise<Buffer>((resolve, reject) => {
      inflate.on("data", (chunk: Buffer) => chunks.push(chunk)).once("error", () => reject(new RangeError()));
      inflate.write(bytes, () => resolve(Buffer.concat(chunks)));
    }).finally(() => inflate.removeAllListeners("data").removeAllListeners("error"));
  }
}
