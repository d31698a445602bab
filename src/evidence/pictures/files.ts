import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import sharp from "sharp";
import { UsageError, messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import type { Picture, Pictures } from "./picture.js";

/** The pictures in a journey's folder. None is loaded yet. */
export function picturesIn(dir: string, updating = false): Pictures {
  const loaded = new Map<string, Picture>();
  return {
    updating,
    async load({ images, snapshots }) {
      for (const name of new Set([...images, ...snapshots])) {
        const file = path.resolve(dir, name);
        if (existsSync(file)) loaded.set(name, await loadPicture(file));
        else if (images.includes(name)) throw new UsageError(`The image ${file} does not exist.`);
        else if (!updating)
          throw new UsageError(`The snapshot ${file} does not exist. Store it with --update-snapshots.`);
      }
    },
    get: (name) => loaded.get(name),
    async store(name, picture) {
      const file = path.resolve(dir, name);
      try {
        await mkdir(path.dirname(file), { recursive: true });
        await writeFile(file, await encodePicture(picture));
      } catch (error) {
        throw new Halt("setup", `The snapshot ${file} could not be stored: ${messageOf(error)}`);
      }
      loaded.set(name, picture);
    },
  };
}

async function loadPicture(file: string): Promise<Picture> {
  try {
    const image = sharp(await readFile(file))
      .toColourspace("srgb")
      .ensureAlpha()
      .raw({ depth: "uchar" });
    const { data, info } = await image.toBuffer({ resolveWithObject: true });
    if (!data.some((value, at) => at % 4 === 3 && value === 255)) throw new Error("no pixel of it is opaque");
    return { width: info.width, height: info.height, rgba: new Uint8Array(data) };
  } catch (error) {
    throw new UsageError(`Cannot use ${file} as a picture: ${messageOf(error).split("\n")[0]}.`);
  }
}

export function encodePicture({ width, height, rgba }: Picture): Promise<Buffer> {
  return sharp(rgba, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
}
