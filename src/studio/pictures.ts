import type { WebSocket } from "ws";
import type { Box } from "../base/boxes.js";
import { encodePng } from "../evidence/image.js";
import { sameRow } from "../evidence/pixels.js";
import type { Frame } from "../evidence/types.js";

/** A frame, and what to black out in it. */
export interface Picture {
  frame: Frame;
  hidden: Box[];
}

/** Keeps one page's picture up to date. It sends only the rows that changed, and a slow page skips pictures. */
export class PictureSender {
  #sent?: Picture;
  #wanted?: Picture;
  #isSending = false;

  constructor(private readonly socket: WebSocket) {}

  show(picture: Picture): void {
    this.#wanted = picture;
    if (!this.#isSending) void this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    while (this.#wanted !== this.#sent) {
      const picture = this.#wanted!;
      const message = await messageOf(picture, this.#sent);
      this.#sent = picture;
      if (message) await new Promise((resolve) => this.socket.send(message, resolve));
    }
    this.#isSending = false;
  }
}

/** As `Message` describes it. Nothing if the two look the same. */
export async function messageOf({ frame, hidden }: Picture, last?: Picture): Promise<Buffer | undefined> {
  const { width, height } = frame;
  let top = 0;
  let bottom = height;
  const isSameSize = last?.frame.width === width && last.frame.height === height;
  if (isSameSize && JSON.stringify(hidden) === JSON.stringify(last.hidden)) {
    while (top < bottom && sameRow(frame, last.frame, top)) top++;
    while (top < bottom && sameRow(frame, last.frame, bottom - 1)) bottom--;
  }
  if (top === bottom) return undefined;
  const rows = { width, height: bottom - top, pixels: frame.pixels.subarray(4 * width * top, 4 * width * bottom) };
  const png = await encodePng(
    rows,
    hidden.map((box) => ({ ...box, y: box.y - top })),
  );
  return Buffer.concat([Buffer.from(Uint16Array.of(width, height, top).buffer), png]);
}
