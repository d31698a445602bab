import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import type { Size } from "../../base/boxes.js";
import { packaged } from "../../base/paths.js";
import type { Services } from "../app/services.js";
import { Connection } from "./connection.js";

const SERVER_INTERPRETED = 5;
const DOTS_AN_INCH = 96;

export async function startServer(services: Services, { width, height }: Size, scale: number): Promise<Connection> {
  const { env, scope } = services;
  const cookie = randomBytes(16);
  env.XAUTHORITY = scope.path("Xauthority");
  writeFileSync(env.XAUTHORITY, authorityEntry(cookie), { mode: 0o600 });
  const screen = ["-screen", "0", `${scale * width}x${scale * height}x24`, "-dpi", String(scale * DOTS_AN_INCH), "-br"];
  const access = ["-auth", env.XAUTHORITY, "-nolisten", "tcp"];
  // With -displayfd the server takes a free number itself, so two runs cannot race for one.
  const server = services.start("Xvfb", ["-displayfd", "1", "-noreset", "-s", "0", ...screen, ...access]);
  env.DISPLAY = `:${await services.firstLine("Xvfb", server)}`;
  const x = await Connection.open(env.DISPLAY, cookie);
  // The user's own tools may look at the display with no cookie. Other users cannot watch a secret being typed.
  x.client.ChangeHosts(0, SERVER_INTERPRETED, Buffer.from(`localuser\0#${process.getuid!()}`));
  return x;
}

/** X has no scale of its own. Tk and Openbox go by the dots in an inch, Qt by its own variable, and the rest by GTK's. */
export function scaleVariables(scale: number): Record<string, string> {
  return scale === 1
    ? {}
    : { GDK_SCALE: String(scale), QT_SCALE_FACTOR: String(scale), QT_FONT_DPI: String(DOTS_AN_INCH) };
}

export async function startWindowManager(services: Services, x: Connection): Promise<void> {
  // Its cache stays out of the app's home, which must start empty.
  const env = { HOME: services.scope.path("run") };
  services.start("openbox", ["--sm-disable", "--config-file", packaged("libexec/openbox.xml")], { env });
  // Openbox announces itself before it takes requests, and a window mapped in between can be missed.
  const probe = x.hiddenWindow();
  const request = await x.atom("_NET_REQUEST_FRAME_EXTENTS");
  await services.until("openbox", async () => {
    x.client.SendClientMessage(x.root, probe, request, 32, []);
    return (await x.numbers(probe, "_NET_FRAME_EXTENTS")).length > 0;
  });
  x.client.DestroyWindow(probe);
}

/** An Xauthority entry for any address and display: a family, then four fields, each after its length. */
function authorityEntry(cookie: Buffer): Buffer {
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from("MIT-MAGIC-COOKIE-1"), cookie];
  return Buffer.concat([Buffer.of(0xff, 0xff), ...fields.flatMap((field) => [Buffer.of(0, field.length), field])]);
}
