import { chmodSync, chownSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Size } from "../../base/boxes.js";
import { packaged } from "../../base/paths.js";
import type { Scope } from "../../process/scope.js";
import type { Services } from "../app/services.js";

/** sway refuses to run as root. Debian gives this id to no user, so no other program can reach its sockets. */
const STAND_IN_FOR_ROOT = 65533;

/** Every window floats, as on the private X display. Every key but Alt+F4 is the app's. */
const CONFIG = `
xwayland disable
swaybg_command -
swaynag_command -
for_window [shell=".*"] floating enable
default_floating_border normal 1
font sans 10
title_align center
client.focused #666666 #dddddd #000000
client.focused_inactive #999999 #eeeeee #333333
client.unfocused #999999 #eeeeee #333333
focus_follows_mouse no
focus_on_window_activation focus
mouse_warping none
input * repeat_rate 0
bindsym Mod1+F4 kill
`;

/** An Xcursor(3) file with one clear pixel. sway draws its own cursor into each frame, where it is read as a full stop. */
const IMAGE_CHUNK = 0xfffd0002;
const NO_CURSOR = Uint32Array.from([
  ...[Buffer.from("Xcur").readUInt32LE(), 16, 0x10000, 1],
  ...[IMAGE_CHUNK, 24, 28],
  ...[36, IMAGE_CHUNK, 24, 1, 1, 1, 0, 0, 0, 0],
]);

const SWAY_ENV = {
  WLR_BACKENDS: "headless",
  WLR_HEADLESS_OUTPUTS: "1",
  WLR_RENDERER: "pixman",
  WLR_LIBINPUT_NO_DEVICES: "1",
};

export interface Sockets {
  /** The compositor's own. */
  wayland: string;
  /** For its commands and its list of windows. */
  sway: string;
  /** The proxy's two: the one that apps are given, and the one that answers questions about them. */
  app: string;
  control: string;
}

export function socketsOf(scope: Scope): Sockets {
  return {
    wayland: scope.path("sway", "wayland-1"),
    sway: scope.path("sway", "ipc"),
    app: scope.path("run", "wayland-0"),
    control: scope.path("control"),
  };
}

/** The arguments with which `python3` runs one of `libexec/wayland`, and leaves no file there. */
export function helper(name: string, ...args: string[]): string[] {
  return ["-B", "-E", "-S", packaged(`libexec/wayland/${name}.py`), ...args];
}

/** Starts sway, and the proxy that apps reach it through. */
export async function startCompositor(services: Services, size: Size, scale: number): Promise<void> {
  const { scope } = services;
  const sockets = socketsOf(scope);
  const dir = scope.path("sway");
  const config = scope.path("sway", "config");
  mkdirSync(dir, { mode: 0o700 });
  writeFileSync(config, `output * mode ${scale * size.width}x${scale * size.height} scale ${scale}${CONFIG}`);
  const cursors = scope.path("sway", "default", "cursors");
  mkdirSync(cursors, { recursive: true });
  for (const name of ["default", "left_ptr"]) writeFileSync(path.join(cursors, name), NO_CURSOR);
  const user = process.getuid!() === 0 ? STAND_IN_FOR_ROOT : undefined;
  if (user) {
    for (const each of ["", ...readdirSync(dir, { recursive: true, encoding: "utf8" })])
      chownSync(path.join(dir, each), user, user);
    chownSync(scope.dir, 0, user);
    chmodSync(scope.dir, 0o710);
  }
  const env = { ...SWAY_ENV, HOME: dir, XCURSOR_PATH: dir, XDG_RUNTIME_DIR: dir, SWAYSOCK: sockets.sway };
  // The graphics card is not used, and sway would refuse to start beside some drivers.
  services.start("sway", ["--unsupported-gpu", "--config", config], { env, user });
  const proxy = services.start("python3", helper("proxy", sockets.wayland, sockets.app, sockets.control));
  await Promise.all([
    services.firstLine("python3", proxy),
    services.until("sway", () => Promise.resolve(existsSync(sockets.wayland) && existsSync(sockets.sway))),
  ]);
}
