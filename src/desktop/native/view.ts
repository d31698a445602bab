import { contains, intersection, middle, type Box } from "../../base/boxes.js";
import type { Point } from "../../dsl/targets.js";
import { orHalt, type Library } from "./library.js";

/** The part of the desktop that frames show. The desktop's units are points on macOS, which may be two pixels. */
export class View {
  private constructor(
    /** In the desktop's units. */
    readonly area: Box,
    readonly scale: number,
  ) {}

  /** The main screen, or for a window that is on another one, as much around that window. */
  static async around(library: Library, window?: Box): Promise<View> {
    const shot = await orHalt("take a screenshot", library.screenshot());
    const [x, y] = shot.imageToDesktop(0, 0) as [number, number];
    const main = { x, y, width: Math.round(shot.width / shot.scale), height: Math.round(shot.height / shot.scale) };
    if (!window || contains(main, middle(window))) return new View(main, shot.scale);
    const width = Math.max(main.width, window.width);
    const height = Math.max(main.height, window.height);
    const corner = { x: window.x - ((width - window.width) >> 1), y: window.y - ((height - window.height) >> 1) };
    const { scale } = await orHalt("take a screenshot", library.screenshot({ region: window }));
    return new View({ ...corner, width, height }, scale);
  }

  get size(): Box {
    return this.inFrame(this.area);
  }

  shows(box: Box): boolean {
    return contains(this.area, middle(box));
  }

  clipped(box: Box): Box {
    return intersection(box, this.area);
  }

  inFrame({ x, y, width, height }: Box): Box {
    const scaled = (length: number): number => Math.round(length * this.scale);
    return { x: scaled(x - this.area.x), y: scaled(y - this.area.y), width: scaled(width), height: scaled(height) };
  }

  onDesktop({ x, y }: Point): [number, number] {
    return [this.area.x + Math.floor(x / this.scale), this.area.y + Math.floor(y / this.scale)];
  }
}
