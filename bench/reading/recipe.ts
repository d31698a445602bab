import { execa } from "execa";
import { union } from "../../src/base/boxes.js";
import type { Line, Word } from "../../src/evidence/types.js";

const ENLARGED = 2;

/** The plain recipe: the whole screenshot, grayscale and two times larger by ImageMagick, through native Tesseract. */
export async function recipeRead(pngPath: string, format: "txt" | "tsv" = "txt"): Promise<string> {
  const enlarge = ["-colorspace", "Gray", "-resize", `${100 * ENLARGED}%`, "-depth", "8"];
  // PGM between the two, and one thread, since each makes the recipe faster than its defaults do on two cores.
  const { stdout } = await execa("convert", [pngPath, ...enlarge, "pgm:-"]).pipe(
    "tesseract",
    ["stdin", "stdout", format],
    { env: { OMP_THREAD_LIMIT: "1" } },
  );
  return stdout;
}

/** The same, with the boxes of its words. */
export async function recipeLines(pngPath: string): Promise<Line[]> {
  const lines = new Map<string, Word[]>();
  for (const row of (await recipeRead(pngPath, "tsv")).split("\n").slice(1)) {
    const cells = row.split("\t");
    const text = cells[11]?.trim();
    if (!text) continue;
    const [x = 0, y = 0, width = 0, height = 0] = cells.slice(6, 10).map((cell) => Math.round(Number(cell) / ENLARGED));
    const line = cells.slice(2, 5).join();
    lines.set(line, [...(lines.get(line) ?? []), { text, box: { x, y, width, height }, confidence: 100 }]);
  }
  return [...lines.values()].map((words) => ({
    text: words.map(({ text }) => text).join(" "),
    box: words.map(({ box }) => box).reduce(union),
    words,
  }));
}
