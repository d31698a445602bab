import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer, type WebSocket } from "ws";
import { UsageError, messageOf } from "../base/errors.js";
import { packaged } from "../base/paths.js";

const LARGEST_MESSAGE = 2 ** 20;
/** Any port, since a tunnel may give it another. */
const LOOPBACK = /^(127\.0\.0\.1|localhost):\d+$/;
const HEADERS = {
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Content-Security-Policy": "frame-ancestors 'self'",
};

export interface Served {
  onConnection(socket: WebSocket): void;
  /** A page of its own. */
  timeline(): Promise<string>;
}

/** Listens on loopback, and gives the link, which holds the token. */
export async function serve(port: number, served: Served): Promise<{ link: string; close: () => void }> {
  const token = randomBytes(24).toString("base64url");
  const page = pageOf();
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const send = (status: number, type: string, body: string): void =>
      void response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
    const refusal = whyRefused(request, token);
    if (refusal) return send(403, "text/plain", refusal);
    const [path] = request.url!.split("?");
    if (path === "/") return send(200, "text/html", page);
    if (path !== "/timeline") return send(404, "text/plain", "The studio has no such page.");
    await served.timeline().then(
      (html) => send(200, "text/html", html),
      (error: unknown) => send(500, "text/plain", messageOf(error)),
    );
  };
  const server = createServer((request, response) => void answer(request, response));
  // A whole screen or a photograph is worth deflating, since the page may be at the far end of a tunnel.
  const perMessageDeflate = { threshold: 2 ** 16, serverNoContextTakeover: true, zlibDeflateOptions: { level: 1 } };
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE, perMessageDeflate });
  server.on("upgrade", (request: IncomingMessage, socket, head: Buffer) => {
    socket.on("error", () => undefined);
    if (whyRefused(request, token)) socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    else sockets.handleUpgrade(request, socket, head, (opened) => served.onConnection(opened));
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new UsageError(`Cannot listen: ${messageOf(error)}. Choose another port with --port.`);
  });
  return {
    link: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}

function whyRefused({ url = "", headers: { host = "", origin } }: IncomingMessage, token: string): string | undefined {
  if (!LOOPBACK.test(host)) return "The studio answers only as 127.0.0.1 or localhost.";
  if (origin !== undefined && origin !== `http://${host}`) return "The studio answers only its own page.";
  const given = new URLSearchParams(url.split("?")[1]).get("token") ?? "";
  return timingSafeEqual(hashOf(given), hashOf(token)) ? undefined : "Open the link that `cuestep studio` printed.";
}

/** One file, whose policy lets it run its own script and reach only this server. */
function pageOf(): string {
  const [script, style] = ["js", "css"].map((end) => {
    const file = packaged(`dist/studio/page.${end}`);
    if (!existsSync(file)) throw new UsageError("The studio's page is not built. Run `npm run build`.");
    return readFileSync(file, "utf8");
  }) as [string, string];
  const allowed = (text: string): string => `'sha256-${hashOf(text).toString("base64")}'`;
  const policy = `default-src 'none'; img-src data:; connect-src 'self'; frame-src 'self'; script-src ${allowed(script)}; style-src ${allowed(style)}`;
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>cuestep studio</title><style>${style}</style></head>
<body><script>${script}</script></body></html>`;
}

function hashOf(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
