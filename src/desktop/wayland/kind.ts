import type { Ability, Desktop, DesktopOptions } from "../desktop.js";

export const WAYLAND_LACKS: readonly Ability[] = ["tray"];

/** A Wayland desktop that `--keep` has left goes by the path of its socket. */
export function isWaylandSocket(address: string): boolean {
  return /^\/.*\/wayland-\d+$/.test(address);
}

/** With no `socket`, it starts a compositor of its own. */
export async function waylandDesktop(socket: string | undefined, options: DesktopOptions): Promise<Desktop> {
  return new (await import("./wayland-desktop.js")).WaylandDesktop(socket, options);
}
