import { readFileSync, readdirSync, statSync, type Stats } from "node:fs";
import path from "node:path";
import { UsageError } from "../errors.js";
import { didYouMean } from "../suggest.js";

const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];
/** Told from the text, since importing every script in a folder would run them all. */
const EXPORTS_STEPS = /\bexport\s+(?:const|let|var)\s+STEPS\b|\bexport\s*\{[^}]*\bSTEPS\b|\bexports\b[^;]*\bSTEPS\b/;

/** The step files that these arguments name: each a file, a folder, or a name in steps/. */
export function discover(names: readonly string[]): string[] {
  return [...new Set(names.flatMap(filesNamed))];
}

function filesNamed(name: string): string[] {
  const spellings = [name, path.join("steps", name)].flatMap((base) => [base, ...EXTENSIONS.map((end) => base + end)]);
  const file = spellings.find((spelling) => stat(spelling)?.isFile() && isScript(spelling));
  if (file) return [path.resolve(file)];
  const folders = spellings.filter((spelling) => stat(spelling)?.isDirectory());
  const found = folders.map(journeysIn).find((files) => files.length > 0);
  if (found) return found;
  if (folders.length > 0) throw new UsageError(`No file in ${folders[0]} exports STEPS.`);
  if (stat(name)) throw new UsageError(`${name} is not a step file. One ends in ${EXTENSIONS.join(", ")}.`);
  const known = stat("steps")?.isDirectory() ? journeysIn("steps").map((each) => path.parse(each).name) : [];
  throw new UsageError(`No step file "${name}" is here or in steps/.${didYouMean(path.parse(name).name, known)}`);
}

function journeysIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const file = path.resolve(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    if (entry.isDirectory()) return journeysIn(file);
    return isScript(file) && stat(file)?.isFile() && EXPORTS_STEPS.test(readFileSync(file, "utf8")) ? [file] : [];
  });
}

function isScript(file: string): boolean {
  return EXTENSIONS.includes(path.extname(file)) && !file.endsWith(".d.ts");
}

function stat(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}
