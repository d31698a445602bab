import type { Size } from "../../base/boxes.js";

/** In pixels of the screen. It goes round a button's label without hiding it. */
const RADIUS = 20;
const THICKNESS = 3;
const COLOURS = { ring: [255, 45, 130], edge: [255, 255, 255] };

/** A copy of a frame's RGB rows, with a ring at each of these points of the screen that it shows. */
export function withRings(
  pixels: Buffer,
  canvas: Size,
  screen: Size,
  points: readonly { x: number; y: number }[],
): Buffer {
  const scale = Math.min(canvas.width / screen.width, canvas.height / screen.height);
  const left = (canvas.width - scale * screen.width) / 2;
  const top = (canvas.height - scale * screen.height) / 2;
  const radius = Math.max(RADIUS / 2, RADIUS * scale);
  const reach = Math.ceil(radius + THICKNESS);
  const marked = Buffer.from(pixels);
  for (const point of points) {
    const middleX = Math.round(left + scale * point.x);
    const middleY = Math.round(top + scale * point.y);
    for (let y = Math.max(0, middleY - reach); y <= Math.min(canvas.height - 1, middleY + reach); y++) {
      for (let x = Math.max(0, middleX - reach); x <= Math.min(canvas.width - 1, middleX + reach); x++) {
        const off = Math.abs(Math.hypot(x - middleX, y - middleY) - radius);
        if (off < THICKNESS)
          marked.set(off < 0.65 * THICKNESS ? COLOURS.ring : COLOURS.edge, 3 * (y * canvas.width + x));
      }
    }
  }
  return marked;
}
