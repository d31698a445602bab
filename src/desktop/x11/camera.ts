import type { Damage, XEvent } from "x11";
import { areaOf, intersection, union, type Box } from "../../base/boxes.js";
import { abortable, within } from "../../base/clock.js";
import type { Frame } from "../../evidence/types.js";
import type { Connection } from "./connection.js";

/** Takes frames over the X protocol. It fetches only the area that the server says was drawn on. */
export class Camera {
  #last?: Frame;
  #drawn?: Box;
  #drawnBefore?: Box;
  #forget?: () => void;
  readonly #onDrawn = new Set<() => void>();

  private constructor(
    private readonly x: Connection,
    /** Taking an image lifts the cursor, and the server can report that damage in the middle of the image's bytes. */
    private readonly forImages: Connection,
  ) {}

  static async open(x: Connection): Promise<Camera> {
    const camera = new Camera(x, await x.another());
    const damage = await x.ask<Damage>((client, reply) => client.require("damage", reply)).catch(() => undefined);
    if (!damage) return camera;
    const id = x.client.AllocID();
    damage.Create(id, x.root, damage.ReportLevel.BoundingBox);
    camera.#forget = () => damage.Subtract(id, 0, 0);
    x.client.on("event", ({ name, area }: XEvent) => {
      if (name !== "DamageNotify") return;
      camera.#drawn = join(camera.#drawn, { x: area!.x, y: area!.y, width: area!.w, height: area!.h });
      for (const wake of camera.#onDrawn) wake();
    });
    return camera;
  }

  /** Something was drawn between the last frame and the one before, if only the same pixels again. */
  get wasDrawnOn(): boolean {
    return this.#drawnBefore !== undefined;
  }

  /** Waits `ms`, or less if something is drawn. */
  async untilDrawn(ms: number, signal?: AbortSignal): Promise<void> {
    let wake!: () => void;
    const drawn = new Promise<void>((resolve) => (wake = resolve));
    this.#onDrawn.add(wake);
    if (this.#drawn) wake();
    await within(ms, abortable(drawn, signal), () => undefined).finally(() => this.#onDrawn.delete(wake));
  }

  async frame(): Promise<Frame> {
    this.#forget?.();
    const { width, height } = await this.x.size(this.x.root);
    const screen = { x: 0, y: 0, width, height };
    const last = this.#last?.width === width && this.#last.height === height ? this.#last : undefined;
    // What is reported between the Subtract and now is not reported again if drawn on again, so it is fetched twice.
    const stale = last && this.#forget ? join(this.#drawn, this.#drawnBefore) : screen;
    this.#drawnBefore = this.#drawn;
    this.#drawn = undefined;
    const area = stale && intersection(stale, screen);
    if (!area || areaOf(area) === 0) return last!;

    const { data } = await this.forImages.ask<{ data: Buffer }>((client, reply) =>
      client.GetImage(2, this.x.root, area.x, area.y, area.width, area.height, 0xffffff, reply),
    );
    const isWhole = areaOf(area) === areaOf(screen);
    const pixels = !last || isWhole ? data : patched(last, area, data);
    if (last?.pixels === pixels || (isWhole && last?.pixels.equals(pixels))) return last;
    return (this.#last = { width, height, pixels });
  }
}

function join(a: Box | undefined, b: Box | undefined): Box | undefined {
  return a && b ? union(a, b) : (a ?? b);
}

/** The frame's pixels with an area's put in. They are copied only if that changes them. */
function patched({ pixels, width }: Frame, area: Box, data: Buffer): Buffer {
  const bytes = 4 * area.width;
  let result = pixels;
  for (let row = 0; row < area.height; row++) {
    const start = 4 * ((area.y + row) * width + area.x);
    if (result === pixels && data.compare(pixels, start, start + bytes, row * bytes, (row + 1) * bytes) === 0) continue;
    if (result === pixels) result = Buffer.from(pixels);
    data.copy(result, start, row * bytes, (row + 1) * bytes);
  }
  return result;
}
