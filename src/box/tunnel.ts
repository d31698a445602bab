import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { constants } from "node:os";
import { UsageError, messageOf } from "../base/errors.js";
import type { Box } from "./box.js";

const USUAL_PORT = 8000;

/** Each connection is a `docker exec` of its own, so the server is open to no network. Gives the exit code. */
export async function tunnel(
  box: Box,
  words: string[],
  port: number | undefined,
  secrets: ReadonlyMap<string, string>,
): Promise<number> {
  await box.ask(["box-health"]);
  const connect = box.inside(["box-connect"]);
  if (box.host.pretends(connect, "each connection")) return 0;
  const server = createServer({ noDelay: true }, (socket) => carry(box, connect, socket));
  await once(server.listen(port ?? (words.length > 0 ? 0 : USUAL_PORT), "127.0.0.1"), "listening").catch((error) => {
    throw new UsageError(`Cannot listen: ${messageOf(error)}. Choose another port with --port.`);
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  if (words.length === 0) {
    box.say(`Until Ctrl-C, ${box.title} takes --cua ${url}`);
    await once(server, "close");
    return 0;
  }
  const env = { ...process.env, ...Object.fromEntries(secrets), CUESTEP_CUA: url };
  return exitCodeOf(spawn(words[0]!, words.slice(1), { env, stdio: "inherit" }), words[0]!);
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
