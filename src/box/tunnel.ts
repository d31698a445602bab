import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { constants } from "node:os";
import { UsageError, messageOf } from "../base/errors.js";
import type { Box } from "./box.js";

const USUAL_PORT = 8000;

/** Leads a port to the box's Cua server. Gives the exit code. */
export async function tunnel(
  box: Box,
  words: string[],
  port: number | undefined,
  secrets: ReadonlyMap<string, string>,
): Promise<number> {
  const led = await leadPort(box, "server", port ?? (words.length > 0 ? 0 : USUAL_PORT));
  if (!led) return 0;
  if (words.length === 0) {
    box.say(`Until Ctrl-C, ${box.title} takes --cua ${led.url}`);
    await led.closed;
    return 0;
  }
  const env = { ...process.env, ...Object.fromEntries(secrets), CUESTEP_CUA: led.url };
  return exitCodeOf(spawn(words[0]!, words.slice(1), { env, stdio: "inherit" }), words[0]!);
}

/** Each connection is a `docker exec` of its own, so the box is open to no network. Gives nothing in a dry run. */
export async function leadPort(
  box: Box,
  to: "server" | "screen",
  port: number,
): Promise<{ url: string; closed: Promise<unknown> } | undefined> {
  await box.ask(["box-health"]);
  const connect = box.inside(to === "screen" ? ["box-connect", to] : ["box-connect"]);
  if (box.host.pretends(connect, "each connection")) return undefined;
  const server = createServer({ noDelay: true }, (socket) => carry(box, connect, socket));
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new UsageError(`Cannot listen: ${messageOf(error)}. Choose another port with --port.`);
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, closed: once(server, "close") };
}

function carry(box: Box, connect: string[], socket: Socket): void {
  const { child, ended } = box.host.start(connect);
  socket.on("error", () => undefined).once("close", () => child.stdin.end());
  socket.pipe(child.stdin);
  child.stdout.pipe(socket);
  socket.once("close", () => child.stdout.resume());
  child.stderr.pipe(process.stderr, { end: false });
  ended.catch(() => socket.destroy());
}

/** The tunnel outlasts a signal, since the command needs it to clean up. */
async function exitCodeOf(child: ChildProcess, program: string): Promise<number> {
  // A terminal sends Ctrl-C to the command too, and a second one would tell a run to give up on its TEARDOWN.
  process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  const [code, signal] = (await once(child, "exit").catch((error: unknown) => {
    throw new UsageError(`Cannot start ${program}: ${messageOf(error)}.`);
  })) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}
