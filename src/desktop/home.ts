import { cp, lstat } from "node:fs/promises";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import type { OpenDesktop } from "./desktop.js";

/** Chromium and Electron mark a profile as in use with these, and a copy must not look so. */
const IN_USE = /^Singleton(Lock|Socket|Cookie)$/;

/** Copies a home folder, less its sockets and pipes. */
export async function copyHome(from: string, to: string): Promise<void> {
  const filter = async (file: string): Promise<boolean> => {
    const stats = await lstat(file);
    return !stats.isSocket() && !stats.isFIFO() && !IN_USE.test(path.basename(file));
  };
  try {
    await cp(`${from}/`, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter });
  } catch (error) {
    throw new Halt("setup", `The home ${from} could not be copied: ${messageOf(error)}`);
  }
}

/** Stops the app, so that it has written what it will, and copies its home. */
export async function saveHome({ app, homes }: OpenDesktop, to: string): Promise<void> {
  await app.stop();
  await homes.fetch?.("own");
  await copyHome(homes.own, to);
}
