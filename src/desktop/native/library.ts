import type * as xa11y from "@crowecawcaw/xa11y";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";

export type Library = Omit<typeof xa11y, "default">;

/** Loads xa11y, and makes sure that it may see the screen and the apps. A `Halt` says what is missing. */
export async function openLibrary(): Promise<Library> {
  const { DISPLAY, XDG_SESSION_TYPE } = process.env;
  if (process.platform === "linux" && (!DISPLAY || XDG_SESSION_TYPE === "wayland"))
    throw new Halt("desktop-error", "On Linux, --native needs an X11 session. For a Wayland app, use --wayland.");
  const { default: library } = await orHalt("load its library", import("@crowecawcaw/xa11y"));
  await orHalt("list the apps", library.App.list());
  return library;
}

/** On macOS, the error of a missing permission says where to give it. */
export async function orHalt<T>(what: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new Halt("desktop-error", `--native cannot ${what}: ${messageOf(error).replace(/\.?$/, ".")}`);
  }
}
