import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../../../base/errors.js";
import { packaged } from "../../../base/paths.js";

export interface Language {
  code: string;
  /** Holds `<code>.traineddata.gz`. */
  folder: string;
}

/** cuestep's own model, trained on screen text. The other languages have Tesseract's, trained on printed prose. */
export const ENGLISH: Language = { code: "eng", folder: packaged("models") };

/** The first is a quarter of the size, and has the same LSTM model. A few packages have only the second. */
const MODEL_FOLDERS = ["4.0.0_best_int", "4.0.0"];

/** Finds the data for "fra" or "eng+fra", in the packages that the folders, the cwd or cuestep itself can import. */
export function findLanguages(lang: string, from: readonly string[]): Language[] {
  if (!/^[a-z]{3}(_[a-z]+)*(\+[a-z]{3}(_[a-z]+)*)*$/.test(lang)) {
    throw new UsageError(
      `${JSON.stringify(lang)} is not a language. Give Tesseract codes, such as "eng", "chi_sim" or "eng+fra", ` +
        "and install each with: npm install @tesseract.js-data/<code>",
    );
  }
  const importers = [...[...from, "."].map((folder) => resolve(folder, "index.js")), import.meta.url];
  return [...new Set(lang.split("+"))].map((code) => {
    if (code === ENGLISH.code) return ENGLISH;
    const folder = importers
      .flatMap((importer) => modelFolders(importer, code))
      .find((each) => existsSync(join(each, `${code}.traineddata.gz`)));
    if (folder) return { code, folder };
    throw new UsageError(`The language "${code}" is not installed. Run: npm install @tesseract.js-data/${code}`);
  });
}

function modelFolders(importer: string, code: string): string[] {
  try {
    const manifest = createRequire(importer).resolve(`@tesseract.js-data/${code}/package.json`);
    return MODEL_FOLDERS.map((name) => join(dirname(manifest), name));
  } catch {
    return [];
  }
}
