import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";

/** An X server with no window manager, as a user might have running. */
export async function foreignDisplay(ws) {
  const server = ws.start(["-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"], { command: ["Xvfb"] });
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  return `:${(await once(createInterface({ input: server.stdout }), "line"))[0]}`;
}
