import type Anthropic from "@anthropic-ai/sdk";
import sharp from "sharp";
import type { Box } from "../../base/boxes.js";
import type { Point } from "../../dsl/targets.js";

/** The API shrinks a larger image for some models, which would put every coordinate off. */
const LONGEST_SIDE = 1568;
const MOST_PIXELS = 1_150_000;
/** Images go in batches, since each pruning makes the API read the whole conversation anew. */
const MOST_IMAGES = 5;
const KEPT_IMAGES = 2;

type Size = Pick<Box, "width" | "height">;

/** The size at which a model sees a screen. */
export function shownSize({ width, height }: Size): Size {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  return { width: Math.floor(width * scale), height: Math.floor(height * scale) };
}

/** The point of the screen that a model means. Throws for one outside its screenshot. */
export function mappedBack([x, y]: readonly [number, number], screen: Size): Point {
  const { width, height } = shownSize(screen);
  if (x < 0 || y < 0 || x > width || y > height)
    throw new RangeError(`(${x}, ${y}) is outside the ${width}x${height} screenshot.`);
  const along = (at: number, shown: number, real: number): number =>
    Math.min(real - 1, Math.floor(((at + 0.5) * real) / shown));
  return { x: along(x, width, screen.width), y: along(y, height, screen.height) };
}

/** A screenshot at the shown size, or a region of it enlarged to fit that. */
export async function imageOf(png: Buffer, screen: Size, region?: Box): Promise<Anthropic.ImageBlockParam> {
  const whole = sharp(png);
  const part = region
    ? whole.extract({ left: region.x, top: region.y, width: region.width, height: region.height })
    : whole;
  const data = await part
    .resize({ ...shownSize(screen), fit: region ? "inside" : "fill" })
    .png()
    .toBuffer();
  return { type: "image", source: { type: "base64", media_type: "image/png", data: data.toString("base64") } };
}

/** Once there are too many images, puts a note in place of all but the newest. */
export function pruneImages(messages: Anthropic.MessageParam[]): void {
  const lists = messages.flatMap(({ content }) => (typeof content === "string" ? [] : [content]));
  const places = lists.flatMap(imagesIn);
  if (places.length <= MOST_IMAGES) return;
  for (const { list, at } of places.slice(0, -KEPT_IMAGES))
    list[at] = { type: "text", text: "(An old screenshot was here.)" };
  // The API refuses a thinking block once anything before it has changed.
  for (const list of lists) {
    const kept = list.filter(({ type }) => type !== "thinking" && type !== "redacted_thinking");
    list.splice(0, list.length, ...(kept.length > 0 ? kept : [{ type: "text" as const, text: "(Thought.)" }]));
  }
}

function imagesIn(list: object[]): { list: object[]; at: number }[] {
  return list.flatMap((block: { type?: string; content?: unknown }, at) => {
    if (block.type === "image") return [{ list, at }];
    return block.type === "tool_result" && Array.isArray(block.content) ? imagesIn(block.content as object[]) : [];
  });
}
