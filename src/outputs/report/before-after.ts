import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { artefact, haltedStep, lastCues, shotBefore, type Story } from "../story.js";
import { Bands, type Caption } from "../video/band.js";
import { LARGEST, canvasFor, onCanvas } from "../video/canvas.js";
import { clipped, unmetCues } from "../words.js";
import { contentOf } from "./content.js";

const SHOWN_MS = { step: 1500, halt: 3000 };

/** A GIF of the screen before the step that halted, and after. Nothing, if neither screenshot can be read. */
export async function beforeAndAfter(story: Story): Promise<Buffer | undefined> {
  const step = haltedStep(story);
  if (!step) return undefined;
  const { number, goal, halt } = step;
  const unmet = halt!.reason === "postcondition" ? unmetCues(lastCues(step)) : [];
  const sides: [string | null | undefined, Caption][] = [
    [shotBefore(story, step), { tone: "step", lines: [`Before step ${number}`, clipped(goal, 160)] }],
    [halt!.shot, { tone: "halt", lines: [`After: ${halt!.reason}`, clipped(unmet[0] ?? halt!.detail, 160)] }],
  ];
  const loaded = await Promise.allSettled(
    sides.map(async ([shot, caption]) => {
      const png = await readFile(artefact(story, shot) ?? "");
      return { png, caption, content: await contentOf(png) };
    }),
  );
  const shots = loaded.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  if (shots.length === 0) return undefined;

  // Both are cut alike, so that only what changed moves.
  const left = Math.min(...shots.map(({ content }) => content.left));
  const top = Math.min(...shots.map(({ content }) => content.top));
  const width = Math.max(...shots.map(({ content }) => content.left + content.width)) - left;
  const height = Math.max(...shots.map(({ content }) => content.top + content.height)) - top;
  const canvas = canvasFor({ width, height }, LARGEST.gif);
  const bands = await Bands.of(
    shots.map(({ caption }) => caption),
    canvas.width,
  );
  const frames: Buffer[] = [];
  for (const { png, caption } of shots) {
    // The screen may have changed its size between the two.
    const part = await sharp(png)
      .extract({ left, top, width, height })
      .toBuffer()
      .catch(() => png);
    frames.push(await onCanvas(part, canvas), await bands.draw(caption));
  }
  const pageHeight = canvas.height + bands.height;
  return sharp(Buffer.concat(frames), {
    raw: { width: canvas.width, height: pageHeight * shots.length, channels: 3, pageHeight },
  })
    .gif({ delay: shots.map(({ caption }) => SHOWN_MS[caption.tone]), loop: 0, dither: 0, effort: 3 })
    .toBuffer();
}
