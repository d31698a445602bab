import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Box } from "../../src/base/boxes.js";
import { messageOf } from "../../src/base/errors.js";
import { encodePng } from "../../src/evidence/image.js";
import type { Widget } from "../../src/evidence/tree/tree.js";
import { requirePackages } from "../corpus/needs.js";
import type { RealApp } from "./list.js";
import { LOOK_PACKAGES, scaleOf, type Look } from "./looks.js";
import { tour, type Shot } from "./tour.js";

/** A widget as it is stored, with its parent's role for its parent. */
export type StoredWidget = Omit<Widget, "parent"> & { inside?: Widget["role"] };

/** A screenshot, and what its app said of it. */
export interface StoredScreen {
  png: string;
  /** The size of the look's text, in the screen's pixels. */
  em: number;
  surfaces: readonly Box[];
  widgets: StoredWidget[];
}

/** A screen that adds fewer named widgets than this to its tour is not kept. */
const LEAST_NEW = 4;

/** The screens of one app in one look. They are taken if bench/out/ lacks them. */
export async function screensOf(app: RealApp, look: Look): Promise<StoredScreen[]> {
  const folder = path.join(import.meta.dirname, "../out/apps", `${app.name}-${look.name}`);
  const index = path.join(folder, "screens.json");
  if (!existsSync(index)) {
    await requirePackages([...app.packages, ...LOOK_PACKAGES]);
    await mkdir(folder, { recursive: true });
    await writeFile(index, JSON.stringify(await photograph(app, look, folder)));
  }
  const screens = JSON.parse(await readFile(index, "utf8")) as StoredScreen[];
  return screens.map((screen) => ({ ...screen, png: path.join(folder, screen.png) }));
}

async function photograph(app: RealApp, look: Look, folder: string): Promise<StoredScreen[]> {
  const screens: StoredScreen[] = [];
  const names = new Set<string>();
  const em = (scaleOf(app, look) * look.points * 96) / 72;
  const keep = async ({ observation, widgets }: Shot): Promise<void> => {
    const fresh = widgets.filter(({ name }) => name !== "" && !names.has(name));
    if (fresh.length < LEAST_NEW) return;
    for (const { name } of fresh) names.add(name);
    const png = `${screens.length + 1}.png`;
    await writeFile(path.join(folder, png), await encodePng(observation.frame, []));
    const stored = widgets.map(({ parent, ...widget }) => ({ ...widget, inside: parent?.role }));
    screens.push({ png, em, surfaces: observation.surfaces ?? [], widgets: stored });
  };
  await tour(app, look, keep).catch((error: unknown) => {
    console.error(`The tour of ${path.basename(folder)} ended after ${screens.length} screens: ${messageOf(error)}`);
  });
  return screens;
}
