import { readFileSync } from "node:fs";
import path from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { UsageError } from "../base/errors.js";
import { statOrNothing } from "../base/paths.js";
import { didYouMean } from "../base/suggest.js";
import { isPlain } from "./scenario.js";

const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];
/** SentenceResult from the text, since importing every script in a folder would run them all. A misspelling counts too. */
const EXPORTS_STEPS =
  /\bexport\s+(?:const|let|var)\s+(?:STEPS?|steps)\b|\bexport\s*\{[^}]*\bSTEPS\b\s*[,}]|\bexports\b[^;]*\bSTEPS\b/;
const MAY_EXPORT_STEPS = /\bexport\s*\*|\bexport\s[^;]*\bSTEPS\b/;
const PLAIN_EXTENSIONS = [".feature", ".md"];
/** These have numbered steps too, and may quote a journey. One counts only if it is named by itself. */
const NEVER_A_JOURNEY =
  /^(readme|changelog|changes|contributing|licen[cs]e|code_of_conduct|agents|claude)(\.[\w-]+)?\.(md|markdown)$/i;

export interface Found {
  file: string;
  /** Relative to the working folder, so it is the same on every machine. */
  name: string;
  /** False for a module that must be imported to tell whether it is a journey or a helper. */
  certain: boolean;
  /** In a plain-language file, the line of the one scenario or outline that is meant. */
  line?: number;
}

/** The step files that these arguments name: each a file, a folder, a glob, or a name in steps/. */
export function discover(args: readonly string[], notice: (text: string) => void): Found[] {
  const found = new Map<string, Found>();
  for (const arg of args) {
    const [, base = "", line] = /^(.*):(\d+)$/.exec(arg) ?? [];
    const plain = line === undefined ? undefined : fileNamed(base);
    if (plain && isPlain(plain)) {
      found.set(`${path.resolve(plain)}:${line}`, { ...foundAt(plain, true), line: Number(line) });
      continue;
    }
    const file = fileNamed(arg);
    // A shell expands `steps/*` to the helpers, pictures and README in there as well.
    const named =
      args.length > 1 && statOrNothing(arg) ? journeysAmong(file ? [file] : filesIn(arg)) : journeysNamed(arg, file);
    if (named.length === 0) notice(`Not a journey, so left out: ${arg}`);
    for (const each of named) found.set(each.file, each);
  }
  if (found.size === 0) throw new UsageError("None of those is a journey. A step file exports STEPS.");
  return [...found.values()];
}

function fileNamed(arg: string): string | undefined {
  const spellings = [arg, path.join("steps", arg)].flatMap((base) => [
    base,
    ...[...EXTENSIONS, ...PLAIN_EXTENSIONS].map((end) => base + end),
  ]);
  return spellings.find((spelling) => statOrNothing(spelling)?.isFile() && (isScript(spelling) || isPlain(spelling)));
}

function journeysNamed(arg: string, file: string | undefined): Found[] {
  if (file) return [foundAt(file, true)];
  const folders = [arg, path.join("steps", arg)].filter((spelling) => statOrNothing(spelling)?.isDirectory());
  const inFolder = folders.map((folder) => journeysAmong(filesIn(folder))).find((files) => files.length > 0);
  if (inFolder) return inFolder;
  if (folders.length > 0)
    throw new UsageError(`No file in ${folders[0]} exports STEPS, or is a .feature or .md journey.`);
  if (statOrNothing(arg))
    throw new UsageError(`${arg} is not a step file. One ends in ${[...EXTENSIONS, ...PLAIN_EXTENSIONS].join(", ")}.`);
  if (isDynamicPattern(arg)) {
    const matched = journeysAmong(glob(arg));
    if (matched.length === 0) throw new UsageError(`The pattern ${arg} matches no journey.`);
    return matched;
  }
  const known = journeysAmong(filesIn("steps")).map((each) => path.parse(each.file).name);
  throw new UsageError(`No step file "${arg}" is here or in steps/.${didYouMean(path.parse(arg).name, known)}`);
}

function filesIn(folder: string): string[] {
  return statOrNothing(folder)?.isDirectory() ? glob("**/*", path.resolve(folder)) : [];
}

function glob(pattern: string, cwd?: string): string[] {
  return globSync(pattern, { cwd, absolute: true, ignore: "**/node_modules/**" }).sort();
}

/** The step files and plain-language journeys in a folder, and below it. */
export function journeysIn(folder: string): Found[] {
  return journeysAmong(filesIn(folder));
}

function journeysAmong(files: string[]): Found[] {
  return files.flatMap((file) => {
    if (isPlain(file))
      return NEVER_A_JOURNEY.test(path.basename(file)) ? [] : [foundAt(file, /\.feature$/i.test(file))];
    if (!isScript(file)) return [];
    const text = readFileSync(file, "utf8");
    const certain = EXPORTS_STEPS.test(text.replaceAll(/^\s*(\/\/|\/?\*).*$/gm, ""));
    return certain || MAY_EXPORT_STEPS.test(text) ? [foundAt(file, certain)] : [];
  });
}

export function foundAt(file: string, certain: boolean): Found {
  return { file: path.resolve(file), name: path.relative(".", file), certain };
}

/** The `_setup` files that apply to a step file, from the outermost in: its folder's, and those above it within `roots`. */
export function setupsOf(file: string, roots: readonly string[]): string[] {
  const setups: string[] = [];
  for (let folder = path.dirname(file); ; folder = path.dirname(folder)) {
    setups.unshift(
      ...EXTENSIONS.map((end) => path.join(folder, `_setup${end}`)).filter((each) => statOrNothing(each)?.isFile()),
    );
    if (!roots.some((root) => folder.startsWith(path.resolve(root) + path.sep))) return setups;
  }
}

export function isScript(file: string): boolean {
  return EXTENSIONS.includes(path.extname(file)) && !file.endsWith(".d.ts");
}
