// Makes the screenshots in test/evidence/fixtures, from the tuning part: tsx bench/corpus/fixtures.ts
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import sharp from "sharp";
import { corpus } from "./index.js";
import { TUNING } from "./parts.js";

const CHOSEN = ["gtk3-2", "gtk4-2", "qt-2", "tk-1", "chromium-3"];

for (const { png, phrases, nearMisses } of await corpus(TUNING)) {
  const name = basename(png, ".png");
  if (!CHOSEN.includes(name)) continue;
  const path = join(import.meta.dirname, "../../test/evidence/fixtures", name);
  await sharp(png).png({ compressionLevel: 9 }).toFile(`${path}.png`);
  await writeFile(`${path}.json`, `${JSON.stringify({ phrases, nearMisses }, null, 2)}\n`);
}
