import { loadFrame } from "../../src/evidence/image.js";
import { nearMisses } from "../corpus/near-misses.js";
import { Random } from "../corpus/random.js";
import { screensOf } from "./collect.js";
import { labelsOf, textsOf, type Label } from "./labels.js";
import type { RealApp } from "./list.js";
import { LOOKS } from "./looks.js";
import { isWrongLabel } from "./wrong-labels.js";

export interface RealScreen {
  png: string;
  /** All that show. */
  labels: Label[];
  /** Those of them that no earlier screen of the same app and look had. */
  phrases: Label[];
  nearMisses: Label[];
}

/** Each app's screens, in one of the looks. Those that bench/out/ lacks are taken first. */
export async function realCorpus(apps: readonly RealApp[]): Promise<RealScreen[]> {
  const random = new Random(1);
  const screens: RealScreen[] = [];
  for (const [at, app] of apps.entries()) {
    const counted = new Set<string>();
    for (const screen of await screensOf(app, LOOKS[at % LOOKS.length]!)) {
      const labels = labelsOf(screen, await loadFrame(screen.png)).filter(({ text }) => !isWrongLabel(app.name, text));
      const phrases: Label[] = [];
      for (const label of labels) {
        if (!counted.has(label.text)) phrases.push(label);
        counted.add(label.text);
      }
      const onScreen = [...textsOf(screen), ...labels.map(({ text }) => text)];
      const misses = phrases.flatMap(({ text, box }) =>
        [...new Set(nearMisses(text, onScreen, random))].map((miss) => ({ text: miss, box })),
      );
      if (phrases.length > 0) screens.push({ png: screen.png, labels, phrases, nearMisses: misses });
    }
  }
  return screens;
}
