import type { CDPSession } from "playwright-core";
import type { Size } from "../../base/boxes.js";
import { clock, within } from "../../base/clock.js";
import { decodeFrame } from "../../evidence/image.js";
import { isSameFrame } from "../../evidence/observation.js";
import type { Frame } from "../../evidence/types.js";

/** The browser encodes no frame until the last is acknowledged, so this bounds what an animation costs. */
const BETWEEN_FRAMES_MS = 15;
/** On two busy cores, a frame comes this long after it was drawn. */
const LAG_MS = 300;
/** An older browser drops a frame while it is behind, which may be the last. So one that stays is checked. */
const CHECK_AFTER_MS = 700;
/** A page that is hung, or has an alert open, gives no screenshot. */
const SCREENSHOT_LIMIT_MS = 1000;

/** A tab's pixels. The browser sends each new frame, so a still page costs nothing. */
export class Camera {
  #png?: string;
  #cameAt = -Infinity;
  #isChecked = false;
  /** When the last screenshot was asked for, in seconds since the epoch. A frame from before that is stale. */
  #shotAt = 0;
  #decoded?: { png: string; frame: Promise<Frame> };
  #last: Frame;

  constructor(
    private readonly cdp: CDPSession,
    size: Size,
  ) {
    this.#last = { ...size, pixels: Buffer.alloc(4 * size.width * size.height, 255) };
  }

  async start(): Promise<void> {
    this.cdp.on("Page.screencastFrame", ({ data, sessionId, metadata: { timestamp = Infinity } }) => {
      if (timestamp >= this.#shotAt) this.#keep(data);
      const ack = (): void => void this.cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
      setTimeout(ack, BETWEEN_FRAMES_MS).unref();
    });
    await this.cdp.send("Page.startScreencast", { format: "png", maxFramesInFlight: 1, sendLastFrame: true });
  }

  /** The same object until a pixel changes. With `afresh`, no frame is still on its way. */
  async frame(afresh = false): Promise<Frame> {
    const age = clock.now() - this.#cameAt;
    if (!this.#isChecked && (age > CHECK_AFTER_MS || (afresh && age < LAG_MS))) await this.shoot();
    return this.latest();
  }

  latest(): Promise<Frame> {
    const png = this.#png;
    if (png === undefined) return Promise.resolve(this.#last);
    if (this.#decoded?.png !== png) this.#decoded = { png, frame: this.#decode(png, this.#decoded?.frame) };
    return this.#decoded.frame;
  }

  async #decode(png: string, earlier?: Promise<Frame>): Promise<Frame> {
    const [frame] = await Promise.all([decodeFrame(Buffer.from(png, "base64")), earlier]);
    // A pop-up window has another size for its first frames.
    const fits = frame.width === this.#last.width && frame.height === this.#last.height;
    if (fits && !isSameFrame(frame, this.#last)) this.#last = frame;
    return this.#last;
  }

  #keep(png: string): void {
    if (png === this.#png) return;
    this.#png = png;
    this.#cameAt = clock.now();
    this.#isChecked = false;
  }

  /** Takes a frame now. */
  async shoot(): Promise<void> {
    const before = this.#png;
    const askedAt = Date.now() / 1000;
    this.#isChecked = true;
    const shot = this.cdp
      .send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true })
      .catch(() => undefined);
    const { data } = (await within(SCREENSHOT_LIMIT_MS, shot, () => undefined)) ?? {};
    // A frame that has come meanwhile may be the later one.
    if (data === undefined || this.#png !== before) return;
    this.#shotAt = askedAt;
    this.#keep(data);
  }
}
