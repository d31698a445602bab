import { connect, type Socket } from "node:net";
import { messageOf } from "../../base/errors.js";

/** A TCP connection that is read so many bytes at a time. Once it has failed, every read rejects with the cause. */
export class Wire {
  /** When the last bytes came, by `performance.now()`. */
  heardAt = performance.now();
  readonly #socket: Socket;
  #chunks: Buffer[] = [];
  #length = 0;
  #fault?: Error;
  #wake?: () => void;

  constructor(address: string) {
    const [, host, port] = /^\[?(.*?)\]?:(\d+)$/.exec(address)!;
    this.#socket = connect({ host, port: Number(port), noDelay: true });
    this.#socket.on("data", (chunk: Buffer) => {
      this.#chunks.push(chunk);
      this.#length += chunk.length;
      this.heardAt = performance.now();
      this.#wake?.();
    });
    this.#socket.on("error", (error: NodeJS.ErrnoException) =>
      this.fail(`could not be reached (${error.code ?? messageOf(error)})`),
    );
    this.#socket.on("close", () => this.fail("closed the connection"));
  }

  /** `why` goes on from the server's name. The first one stays. */
  fail(why: string): void {
    this.#fault ??= new Error(why);
    this.#socket.destroy();
    this.#wake?.();
  }

  async read(count: number): Promise<Buffer> {
    while (this.#length < count) {
      if (this.#fault) throw this.#fault;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    const all = this.#chunks.length === 1 ? this.#chunks[0]! : Buffer.concat(this.#chunks);
    this.#chunks = [all.subarray(count)];
    this.#length -= count;
    return all.subarray(0, count);
  }

  async number(bytes: 1 | 2 | 4): Promise<number> {
    return (await this.read(bytes)).readUIntBE(0, bytes);
  }

  write(...parts: Uint8Array[]): void {
    if (!this.#fault) this.#socket.write(Buffer.concat(parts));
  }
}

/** Numbers of one size, as the protocol has them. */
export function numbers(bytes: 1 | 2 | 4, ...values: number[]): Buffer {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [at, value] of values.entries()) buffer.writeUIntBE(value >>> 0, at * bytes, bytes);
  return buffer;
}
