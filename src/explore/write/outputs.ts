import sharp from "sharp";
import { portablePath } from "../../base/paths.js";
import { writeOutput } from "../../base/write-output.js";
import { encodeView } from "../../evidence/image.js";
import { contentOf } from "../../outputs/report/content.js";
import { clip } from "../../evidence/pixels.js";
import type { Screen } from "../atlas.js";
import type { Sight } from "../sight/sight.js";
import { pictureOf } from "./areas.js";
import type { Folder } from "./folder.js";
import { drawMap } from "./map.js";
import { reportOf, type Facts } from "./report.js";

/** Stores a picture of a screen's dialog, or of its window, with secrets blacked out. */
export async function writePicture(screen: Screen, { view, layer }: Sight, folder: Folder): Promise<void> {
  const file = pictureOf(screen);
  if (!file) return;
  const { x: left, y: top, width, height } = clip(layer.box, view.frame);
  const png = await encodeView(view);
  const area = width > 0 ? { left, top, width, height } : await contentOf(png);
  writeOutput(folder.path(file), await sharp(png).extract(area).png().toBuffer());
}

/** The report, the map and the catalogues. */
export async function writeOutputs(facts: Facts, screens: readonly Screen[], folder: Folder): Promise<void> {
  const json = (name: string, value: unknown): void => {
    const relative = (key: string, item: unknown): unknown =>
      ["stepfile", "log", "gif"].includes(key) && typeof item === "string" ? portablePath(item, folder.root) : item;
    writeOutput(folder.path(name), `${JSON.stringify(value, relative, 2)}\n`);
  };
  json("areas.json", facts.areas);
  json(
    "flows.json",
    facts.flows.filter(({ status }) => status !== "failed"),
  );
  json("findings.json", facts.findings);
  if (facts.unseen) json("unseen-strings.json", facts.unseen);
  writeOutput(folder.path("UAT_REPORT.md"), reportOf(facts));
  writeOutput(folder.path("map.png"), await drawMap(screens, folder));
}
