import { useEffect, useMemo, useState } from "preact/hooks";
import { unpackRows } from "../pixel-runs.js";
import type { Message, Pointed, Probed, Request, State } from "../protocol.js";

const RETRY_MS = 1000;

export type Send = (request: Request) => void;

export interface Connection {
  isOpen: boolean;
  /** Left out until the studio has first answered. */
  state?: State;
  pointed?: Pointed;
  probed?: Probed;
  send: Send;
  /** The app's screen, which the connection keeps up to date. */
  canvas: HTMLCanvasElement;
}

/** The page's link to the studio. It is made again whenever it is lost. */
export function useConnection(): Connection {
  const [told, setTold] = useState<Pick<Connection, "isOpen" | "state" | "pointed" | "probed">>({ isOpen: false });
  const link = useMemo(() => new Link((news) => setTold((old) => ({ ...old, ...news }))), []);
  useEffect(() => link.connect(), [link]);
  return { ...told, send: link.send, canvas: link.canvas };
}

class Link {
  readonly canvas = document.createElement("canvas");
  #socket?: WebSocket;
  /** For each kind of question that is still unanswered, the one to ask next. Those between are dropped. */
  readonly #asking = new Map<string, Request | undefined>();

  constructor(private readonly onNews: (news: Partial<Connection>) => void) {}

  connect(): void {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/${location.search}`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.onNews({ isOpen: true });
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") this.#hear(JSON.parse(data) as Message);
      else this.#draw(data);
    };
    socket.onclose = () => {
      this.#asking.clear();
      this.onNews({ isOpen: false });
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  send: Send = (request) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const { type } = request;
    if (this.#asking.has(type)) return void this.#asking.set(type, request);
    if (type === "hover" || type === "probe") this.#asking.set(type, undefined);
    this.#socket.send(JSON.stringify(request));
  };

  #hear(message: Message): void {
    if (message.type === "state") return this.onNews({ state: message.state });
    this.onNews(message.type === "pointed" ? { pointed: message.pointed } : { probed: message.probed });
    const asked = message.type === "pointed" ? "hover" : "probe";
    const next = this.#asking.get(asked);
    this.#asking.delete(asked);
    if (next) this.send(next);
  }

  #draw(data: ArrayBuffer): void {
    const { width, height, top, rgba } = unpackRows(new Uint32Array(data));
    const { canvas } = this;
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) Object.assign(canvas, { width, height });
    canvas.getContext("2d")!.putImageData(new ImageData(rgba, width), 0, top);
    if (isResized) this.onNews({});
  }
}
