import { deflateSync, inflateSync } from "node:zlib";

const LINE = /^@(\d+) (\d+) (\d+) (\S+)$/;

/**
 * Messages that arrive once and in order, over connections that may drop or repeat lines.
 *
 * A line is `@number confirmed channel payload`. Each end numbers its messages from 1, takes only the next of the
 * other's, and says how many it has taken. So all that is in doubt can be sent again, and no key is pressed twice.
 * Number 0 is a beat, which the relay answers. libexec/relay/link.py is the other end.
 */
export class Link {
  #sent = 0;
  #received = 0;
  #unconfirmed: { number: number; line: string }[] = [];
  #partial = "";

  constructor(
    private readonly write: (lines: string) => void,
    private readonly deliver: (channel: number, data: Buffer) => void,
  ) {}

  send(channel: number, data: Buffer): void {
    const number = ++this.#sent;
    const line = `@${number} ${this.#received} ${channel} ${deflateSync(data, { level: 1 }).toString("base64")}\n`;
    this.#unconfirmed.push({ number, line });
    this.write(line);
  }

  beat(): void {
    this.write(`@0 ${this.#received} 0 beat\n`);
  }

  /** For a new connection: asks for what was missed, and sends what may have been. */
  resume(): void {
    this.write(`@0 ${this.#received} 0 again\n`);
    for (const { line } of this.#unconfirmed) this.write(line);
  }

  /** Must come between two connections' text, or the halves of two lines could pass for one. */
  interrupt(): void {
    this.#partial = "";
  }

  take(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#partial + lines[0]!;
    this.#partial = lines.pop()!;
    for (const line of lines) {
      const [, number, confirmed, channel, payload] = LINE.exec(line) ?? [];
      if (payload === undefined) continue;
      this.#unconfirmed = this.#unconfirmed.filter((each) => each.number > Number(confirmed));
      if (Number(number) !== this.#received + 1) continue;
      this.#received += 1;
      this.deliver(Number(channel), inflateSync(Buffer.from(payload, "base64")));
    }
  }
}
