import { constants, deflateSync } from "node:zlib";
import { Halt } from "../../base/halt.js";
import { numbers, type Wire } from "./wire.js";

const CUT_TEXT = 6;
const LONGEST_MESSAGE = 2 ** 25;
/** The flags of the Extended Clipboard, with which text is UTF-8 and is sent when an app asks for it. */
const FLAGS = { text: 1, caps: 1 << 24, request: 1 << 25, notify: 1 << 27, provide: 1 << 28 };

/** Puts text on the server's clipboard. */
export class Clipboard {
  /** It takes any text, and not only Latin-1. */
  isExtended = false;
  #offered?: { text: string; onTaken: () => void };

  constructor(private readonly wire: Wire) {}

  /** Resolves once the server has the text. */
  offer(text: string): Promise<void> {
    if (this.isExtended) {
      this.#send(FLAGS.notify | FLAGS.text);
      return new Promise((onTaken) => (this.#offered = { text, onTaken }));
    }
    if (/[\u0100-\u{10FFFF}]/u.test(text))
      throw new Halt(
        "desktop-error",
        "This VNC server's clipboard takes only Latin-1, so the text cannot be pasted. Type it.",
      );
    this.wire.write(numbers(1, CUT_TEXT, 0, 0, 0), numbers(4, text.length), Buffer.from(text, "latin1"));
    return Promise.resolve();
  }

  withdraw(): void {
    this.#offered = undefined;
    this.#send(FLAGS.notify);
  }

  /** Reads the rest of a ServerCutText message. */
  async receive(): Promise<void> {
    const length = (await this.wire.read(7)).readInt32BE(3);
    if (Math.abs(length) > LONGEST_MESSAGE) throw new Error("sent a clipboard that is too large");
    const body = await this.wire.read(Math.abs(length));
    const flags = length < 0 ? body.readUInt32BE() : 0;
    if (flags & FLAGS.caps) {
      this.isExtended = true;
      this.#send(FLAGS.caps | FLAGS.request | FLAGS.notify | FLAGS.provide | FLAGS.text, numbers(4, 0));
    } else if (flags & FLAGS.request && this.#offered) {
      const bytes = Buffer.from(`${this.#offered.text.replaceAll(/\r?\n/g, "\r\n")}\0`);
      const packed = deflateSync(Buffer.concat([numbers(4, bytes.length), bytes]), {
        finishFlush: constants.Z_SYNC_FLUSH,
      });
      this.#send(FLAGS.provide | FLAGS.text, packed);
      this.#offered.onTaken();
    }
  }

  #send(flags: number, more: Buffer = Buffer.alloc(0)): void {
    this.wire.write(numbers(1, CUT_TEXT, 0, 0, 0), numbers(4, -(4 + more.length), flags), more);
  }
}
