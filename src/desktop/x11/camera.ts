import type { Damage, XEvent } from "x11";
import type { Frame } from "../../evidence/types.js";
import type { Connection } from "./connection.js";

/** Rows from `top` up to, but not including, `bottom`. */
interface Band {
  top: number;
  bottom: number;
}

const NO_ROWS: Band = { top: Infinity, bottom: 0 };
const ALL_ROWS: Band = { top: 0, bottom: Infinity };

/** Takes frames over the X protocol. It fetches only the rows that the server says were drawn on. */
export class Camera {
  #last?: Frame;
  #drawn = NO_ROWS;
  #drawnBefore = NO_ROWS;
  #forget?: () => void;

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
      if (name === "DamageNotify") camera.#drawn = join(camera.#drawn, { top: area!.y, bottom: area!.y + area!.h });
    });
    return camera;
  }

  async frame(): Promise<Frame> {
    this.#forget?.();
    const { width, height } = await this.x.size(this.x.root);
    const last = this.#last?.width === width && this.#last.height === height ? this.#last : undefined;
    // Rows reported between the Subtract and now are not reported again if drawn on again, so they are fetched twice.
    const band = last && this.#forget ? join(this.#drawn, this.#drawnBefore) : ALL_ROWS;
    this.#drawnBefore = this.#drawn;
    this.#drawn = NO_ROWS;
    const top = Math.max(0, band.top);
    const bottom = Math.min(height, band.bottom);
    if (last && top >= bottom) return last;

    const { data } = await this.forImages.ask<{ data: Buffer }>((client, reply) =>
      client.GetImage(2, this.x.root, 0, top, width, bottom - top, 0xffffff, reply),
    );
    const offset = top * width * 4;
    if (last?.pixels.subarray(offset, offset + data.length).equals(data)) return last;
    const pixels = last && bottom - top < height ? Buffer.from(last.pixels) : data;
    if (pixels !== data) data.copy(pixels, offset);
    return (this.#last = { width, height, pixels });
  }
}

function join(a: Band, b: Band): Band {
  return { top: Math.min(a.top, b.top), bottom: Math.max(a.bottom, b.bottom) };
}
