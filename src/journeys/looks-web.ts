import { readFileSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";

const NAMES_A_PAGE = /\bApp\(\{[^)]*\burl\b|\bopens? "(?:https?|file):/;

/** A guess, from the text of a journey and of the helpers beside it, at whether it is for a web app. */
export function looksLikeWeb(file: string): boolean {
  try {
    const helpers = globSync("_*.{ts,js}", { cwd: path.dirname(file), absolute: true });
    return [file, ...helpers].some((each) => NAMES_A_PAGE.test(readFileSync(each, "utf8")));
  } catch {
    return false;
  }
}
