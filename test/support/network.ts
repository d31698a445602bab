import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

/** A way to a loopback port that can be slow, and can lose what is sent over it. */
export class Network {
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer((near) => this.#join(near));
  connections = 0;
  /** Says whether the next piece from the far end is lost, and every connection with it. */
  losesAnswer: () => boolean = () => false;

  private constructor(
    private readonly port: number,
    private readonly roundTripMs: number,
  ) {}

  static async to(port: number, roundTripMs = 0): Promise<Network> {
    const network = new Network(port, roundTripMs);
    await once(network.#server.listen(0, "127.0.0.1"), "listening");
    return network;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  cut(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.#server.close(), "close");
  }

  #join(near: Socket): void {
    const far = connect(this.port, "127.0.0.1");
    this.connections += 1;
    this.#carry(near, far, () => false);
    this.#carry(far, near, () => this.losesAnswer());
  }

  #carry(from: Socket, to: Socket, isLost: () => boolean): void {
    const later = (work: () => void): unknown => (this.roundTripMs ? setTimeout(work, this.roundTripMs / 2) : work());
    this.#sockets.add(from.setNoDelay());
    from.on("error", () => undefined);
    from.on("data", (data) => (isLost() ? this.cut() : later(() => to.write(data))));
    from.on("close", () => {
      this.#sockets.delete(from);
      later(() => to.end());
    });
  }
}
