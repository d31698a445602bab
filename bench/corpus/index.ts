import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { nearMisses } from "./near-misses.js";
import { requirePackages } from "./needs.js";
import type { Part } from "./parts.js";
import { Random } from "./random.js";
import { type Scene, scenesOf, SCREEN, type WindowSpec } from "./scenes.js";
import { Stage } from "./stage.js";

export interface Screen {
  png: string;
  phrases: string[];
  nearMisses: string[];
}

const PACKAGES = `xvfb openbox xdotool x11-xserver-utils imagemagick chromium python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0
  python3-pyqt5 python3-tk adwaita-icon-theme fonts-dejavu-core fonts-liberation fonts-cantarell fonts-open-sans
  fonts-noto-core fonts-roboto-unhinted fonts-inter fonts-urw-base35 fonts-lato fonts-crosextra-carlito
  fonts-noto-mono fonts-clear-sans fonts-paratype fonts-oxygen fonts-manrope fonts-crosextra-caladea
  fonts-jetbrains-mono`.split(/\s+/);

/** One part of the corpus, or its first few screens. The screens that bench/out/ lacks are made first. */
export async function corpus(part: Part, count = Infinity): Promise<Screen[]> {
  const folder = join(import.meta.dirname, "../out/corpus", part.name);
  const random = new Random(part.seed);
  const screens: Screen[] = [];
  for (const scene of scenesOf(part).slice(0, count)) {
    const png = join(folder, `${scene.name}.png`);
    const truth = join(folder, `${scene.name}.json`);
    if (!existsSync(truth)) {
      await requirePackages(PACKAGES);
      await mkdir(folder, { recursive: true });
      await writeFile(truth, JSON.stringify(await photograph(scene, png), null, 2));
    }
    const phrases = JSON.parse(await readFile(truth, "utf8")) as string[];
    screens.push({
      png,
      phrases,
      nearMisses: [...new Set(phrases.flatMap((each) => nearMisses(each, phrases, random)))],
    });
  }
  return screens;
}

/** Draws the scene, saves its picture, and returns the texts that the toolkits say are showing. */
export function photograph(scene: Scene, png: string): Promise<string[]> {
  return Stage.with(SCREEN, async (stage) => {
    await stage.run("xsetroot", "-solid", scene.desktop);
    await stage.run("xdotool", "mousemove", "0", String(SCREEN.height - 1));
    const phrases: string[] = [];
    const room = SCREEN.width / scene.windows.length;
    for (const [at, spec] of scene.windows.entries()) {
      phrases.push(...(await open(stage, spec, at)));
      const id = await stage.run("xdotool", "search", "--sync", "--onlyvisible", "--name", `^${spec.title}$`);
      await stage.run("xdotool", "windowmove", id, String(10 + at * room), String(30 + at * 37));
      const [, width, height] = /(\d+)x(\d+)/.exec(await stage.run("xdotool", "getwindowgeometry", id))!.map(Number);
      if (width! > room - 12 || height! > SCREEN.height - 52 - at * 37) throw new Error(`${scene.name} does not fit`);
    }
    await stage.screenshot(png);
    return [...new Set(phrases)];
  });
}

async function open(stage: Stage, spec: WindowSpec, index: number): Promise<string[]> {
  const file = (name: string): string => join(import.meta.dirname, "toolkits", name);
  const json = JSON.stringify(spec);
  const child =
    spec.toolkit === "chromium"
      ? stage.start("chromium", [
          // It opens only our own page, and refuses to start as root with its sandbox.
          ...(process.getuid?.() === 0 ? ["--no-sandbox", "--test-type"] : []),
          ...["--no-first-run", "--disable-gpu", "--disable-background-networking", "--enable-logging=stderr"],
          `--user-data-dir=${join(stage.home, `chromium-${index}`)}`,
          `--force-device-scale-factor=${spec.scale}`,
          `--window-size=${spec.px * 40},${spec.px * 33 + 60}`,
          `--app=${pathToFileURL(file("page.html")).href}#${encodeURIComponent(json)}`,
        ])
      : stage.start("/usr/bin/python3", ["-B", file(`${spec.toolkit.replace(/\d/, "")}_window.py`), json], {
          GDK_SCALE: String(spec.scale),
          GSK_RENDERER: "cairo",
          GTK_THEME: spec.dark ? "Adwaita:dark" : "Adwaita",
          QT_SCALE_FACTOR: String(spec.scale),
        });
  return JSON.parse(await stage.awaitLine(child, /TRUTH (\[.*"\])/)) as string[];
}
