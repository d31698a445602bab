import type { CDPSession } from "playwright-core";
import type { Size } from "../../base/boxes.js";
import { clock, within } from "../../base/clock.js";
import { decodeFrame } from "../../evidence/image.js";
import { isSameFrame } from "../../evidence/observation.js";
import type { Frame } from "../../evidence/types.js";

/** The browser encodes no frame until the last is acknowledged, so this bounds what an animation costs. */
const BETWEEN_FRAMES_MS = 15;
/** The next frame is on its way for at most this many times as long as the last was. */
const LAG_MARGIN = 1.5;
/** A browser before this version may drop a frame while it is behind, which may be the last. */
const SENDS_LAST_FRAME = 156;
/** So there, a frame that stays this long is checked. */
const CHECK_AFTER_MS = 700;
/** The least that a screenshot of 1440x1080 took, on two cores. */
const SCREENSHOT_MS = 60;
/** A page that is hung, or has an alert open, gives no screenshot. */
const SCREENSHOT_LIMIT_MS = 1000;

/** A tab's pixels. The browser sends each new frame, so a still page costs nothing. */
export class Camera {
  #png?: string;
  #cameAt = -Infinity;
  /** How long the last frame took to come, from when it was drawn. */
  #lagMs = 0;
  #isChecked = false;
  /** When the last screenshot was asked for, in seconds since the epoch. A frame from before that is stale. */
  #shotAt = 0;
  #decoded?: { png: string; frame: Promise<Frame> };
  #last: Frame;
  #holds = 0;
  #isHeld = false;
  readonly #waits = new Set<() => void>();

  constructor(
    private readonly cdp: CDPSession,
    size: Size,
    private readonly browserVersion: number,
  ) {
    this.#last = { ...size, pixels: Buffer.alloc(4 * size.width * size.height, 255) };
  }

  async start(): Promise<void> {
    this.cdp.on("Page.screencastFrame", ({ data, sessionId, metadata: { timestamp = Infinity } }) => {
      this.#lagMs = Math.max(0, Date.now() - 1000 * timestamp);
      if (timestamp >= this.#shotAt) this.#keep(data);
      const ack = (): void => void this.cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
      setTimeout(ack, BETWEEN_FRAMES_MS).unref();
    });
    await this.#cast();
  }

  /** Saves the frames of a page that is loading or being typed into, unless someone looks at it meanwhile. */
  async holdDuring<T>(work: Promise<T>): Promise<T> {
    if (this.browserVersion < SENDS_LAST_FRAME) return work;
    this.#holds++;
    if (this.#waits.size === 0 && !this.#isHeld) {
      this.#isHeld = true;
      this.cdp.send("Page.stopScreencast").catch(() => undefined);
    }
    try {
      return await work;
    } finally {
      if (--this.#holds === 0) this.#release();
    }
  }

  /** The same object until a pixel changes. With `afresh`, no frame is still on its way. */
  async frame(afresh = false): Promise<Frame> {
    this.#release();
    const mayBeDropped = this.browserVersion < SENDS_LAST_FRAME && clock.now() - this.#cameAt > CHECK_AFTER_MS;
    if (!this.#isChecked && (mayBeDropped || (afresh && (await this.#mayBeComing())))) await this.shoot();
    return this.latest();
  }

  latest(): Promise<Frame> {
    const png = this.#png;
    if (png === undefined) return Promise.resolve(this.#last);
    if (this.#decoded?.png !== png) this.#decoded = { png, frame: this.#decode(png, this.#decoded?.frame) };
    return this.#decoded.frame;
  }

  /** Waits at most `ms` for a frame that has not been looked at. */
  async untilNew(ms: number, signal?: AbortSignal): Promise<void> {
    if (this.#png !== this.#decoded?.png) return;
    const came = new AbortController();
    const wake = (): void => came.abort(null);
    this.#waits.add(wake);
    await clock.sleep(ms, signal ? AbortSignal.any([signal, came.signal]) : came.signal).catch(() => undefined);
    this.#waits.delete(wake);
    signal?.throwIfAborted();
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

  /** Whether a frame may be on its way. Where that is quicker than a screenshot, it waits to see. */
  async #mayBeComing(): Promise<boolean> {
    const dueInMs = (): number => this.#cameAt + BETWEEN_FRAMES_MS + LAG_MARGIN * this.#lagMs - clock.now();
    if (dueInMs() > 0 && dueInMs() < SCREENSHOT_MS) await this.untilNew(dueInMs() + 1);
    return dueInMs() > 0;
  }

  #cast(): Promise<unknown> {
    return this.cdp.send("Page.startScreencast", { format: "png", maxFramesInFlight: 1, sendLastFrame: true });
  }

  #release(): void {
    if (!this.#isHeld) return;
    this.#isHeld = false;
    this.#cast().catch(() => undefined);
    // What was drawn during the hold is only now on its way.
    this.#cameAt = clock.now();
    this.#isChecked = false;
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
    for (const wake of this.#waits) wake();
  }
}
