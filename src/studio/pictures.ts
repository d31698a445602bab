import type { WebSocket } from "ws";
import type { Box } from "../base/boxes.js";
import { blackedOut, pixelsOf, sameRow } from "../evidence/pixels.js";
import type { Frame } from "../evidence/types.js";
import { packRows } from "./pixel-runs.js";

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
      const message = messageOf(picture, this.#sent);
      this.#sent = picture;
      if (message) await new Promise((resolve) => this.socket.send(message, resolve));
    }
    this.#isSending = false;
  }
}

/** The rows that differ. Nothing if the two look the same. */
export function messageOf({ frame, hidden }: Picture, last?: Picture): Uint32Array | undefined {
  const { width, height } = frame;
  let top = 0;
  let bottom = height;
  const isSameSize = last?.frame.width === width && last.frame.height === height;
  if (isSameSize && JSON.stringify(hidden) === JSON.stringify(last.hidden)) {
    while (top < bottom && sameRow(frame, last.frame, top)) top++;
    while (top < bottom && sameRow(frame, last.frame, bottom - 1)) bottom--;
  }
  if (top === bottom) return undefined;
  const pixels = pixelsOf(blackedOut(frame, hidden)).subarray(width * top, width * bottom);
  return packRows({ width, height, top, pixels });
}
