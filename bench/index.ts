// usage: npm run bench [-- PART...]
import { cpus } from "node:os";
import { cuaFaultRows, cuaSpeedRows } from "./cua.js";
import { nativeRows, vncRows, waylandRows } from "./desktops.js";
import { exampleRows } from "./examples.js";
import { exploreAppRows, exploreMemoryRows } from "./explore/debian.js";
import { exploreCleanRows, exploreFaultRows } from "./explore/faults.js";
import { growthRows } from "./growth.js";
import { judgeRows } from "./judge/index.js";
import { memoryRows } from "./memory.js";
import { outputRows } from "./outputs.js";
import { peerRows } from "./peer.js";
import { plainRows } from "./plain.js";
import { finderRows } from "./reading/finders.js";
import { readingRows, realAppRows } from "./reading/index.js";
import type { Row } from "./row.js";
import { soakRows } from "./soak.js";
import { speedRows } from "./speed.js";
import { stepRows } from "./steps.js";
import { studioRows } from "./studio.js";
import { suiteRows } from "./suite.js";
import { sweepRows } from "./sweep/index.js";
import { webRows, webSpeedRows } from "./web/index.js";
import { weightRows } from "./weight.js";
import { toolkitRows, treeCostRows } from "./widgets.js";

const PARTS: Record<string, () => Promise<Row[]>> = {
  apps: realAppRows,
  finders: finderRows,
  reading: readingRows,
  speed: speedRows,
  steps: stepRows,
  growth: growthRows,
  peer: peerRows,
  weight: weightRows,
  judge: judgeRows,
  memory: memoryRows,
  suite: suiteRows,
  outputs: outputRows,
  cua: async () => [...(await cuaSpeedRows()), ...(await cuaFaultRows())],
  vnc: vncRows,
  wayland: waylandRows,
  native: nativeRows,
  plain: plainRows,
  studio: studioRows,
  soak: soakRows,
  examples: exampleRows,
  toolkits: toolkitRows,
  tree: treeCostRows,
  sweep: sweepRows,
  web: webRows,
  "web-speed": webSpeedRows,
  "explore-faults": exploreFaultRows,
  "explore-clean": exploreCleanRows,
  "explore-apps": exploreAppRows,
  "explore-memory": exploreMemoryRows,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}\n`);
console.log("| Measure | cuestep | Plain recipe | PP-OCR | Bar | Met |\n| --- | --- | --- | --- | --- | --- |");
for (const name of chosen) {
  for (const { measure, cuestep, recipe, ppocr, bar, met } of await PARTS[name]!()) {
    const cells = [measure, cuestep, recipe, ppocr, bar, met === undefined ? "" : met ? "yes" : "NO"];
    console.log(`| ${cells.map((cell) => cell ?? "").join(" | ")} |`);
    if (met === false) process.exitCode = 1;
  }
}
