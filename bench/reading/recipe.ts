import { execa } from "execa";

/** The plain recipe: the whole screenshot, grayscale and two times larger by ImageMagick, through native Tesseract. */
export async function recipeRead(pngPath: string): Promise<string> {
  // PGM between the two, and one thread, since each makes the recipe faster than its defaults do on two cores.
  const { stdout } = await execa("convert", [
    pngPath,
    "-colorspace",
    "Gray",
    "-resize",
    "200%",
    "-depth",
    "8",
    "pgm:-",
  ]).pipe("tesseract", ["stdin", "stdout"], { env: { OMP_THREAD_LIMIT: "1" } });
  return stdout;
}
