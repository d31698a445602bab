import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { isInside } from "../base/paths.js";
import { filesKnownToGit } from "../process/git.js";

const MOST = { files: 20_000, bytes: 64 * 2 ** 20, bytesInOne: 2 ** 20 };
const NOT_SOURCE =
  /(^|\/)(node_modules|vendor|third_party|\.git|\.github|\.claude|__pycache__)\/|\.(md|rst|feature|jsonl|log|lock|map|srt|min\.js)$|[-.]lock\.(json|yaml)$/i;
const LESSER =
  /(^|\/)(tests?|__tests__|spec|fixtures|docs?|examples?|bench|dist|build)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/i;
const STEP_FILE = /(from|require\()\s*["']cuestep["']/;

export interface SourceFile {
  file: string;
  text: string;
  /** From 0 to 1: how likely it is to be the app's own code. */
  worth: number;
}

export interface SourceTree {
  root: string;
  /** The app's program, whose neighbours count for more. */
  program?: string;
  /** Files and folders that are not the app's. */
  leaveOut: readonly string[];
}

/** The text files of the app's source, the likeliest first, up to a bounded amount. */
export async function* sourceFiles({ root, program, leaveOut }: SourceTree): AsyncGenerator<SourceFile> {
  const listed =
    (await filesKnownToGit(root)) ??
    globSync("**/*", { cwd: root, deep: 6, ignore: "**/node_modules/**", followSymbolicLinks: false });
  // A program that was built says nothing of where its source is.
  const home = program && listed.includes(path.relative(root, program)) ? path.dirname(program) : root;
  const files = listed
    .filter((name) => !NOT_SOURCE.test(name))
    .map((name) => path.join(root, name))
    .filter((file) => !leaveOut.some((each) => isInside(file, each)))
    .map((file) => {
      const isNear = isInside(file, home);
      return { file, worth: (isNear ? 1 : 0.3) * (LESSER.test(path.relative(isNear ? home : root, file)) ? 0.2 : 1) };
    })
    .sort((a, b) => b.worth - a.worth);
  let room = MOST.bytes;
  for (const { file, worth } of files.slice(0, MOST.files)) {
    const text = textOf(file);
    if (!text || STEP_FILE.test(text)) continue;
    yield { file, text, worth };
    if ((room -= text.length) < 0) return;
  }
}

function textOf(file: string): string | undefined {
  try {
    const stats = statSync(file);
    const bytes = stats.isFile() && stats.size <= MOST.bytesInOne ? readFileSync(file) : undefined;
    return bytes?.includes(0) ? undefined : bytes?.toString();
  } catch {
    return undefined;
  }
}
