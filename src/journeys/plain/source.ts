import { readFileSync } from "node:fs";
import { UsageError, messageOf } from "../../base/errors.js";
import { refuseIfTooLarge } from "../../base/size-limits.js";

/** A journey's text, with line ends as `\n`, no byte order mark, and none of the fixed spaces that pasting brings. */
export function readSource(file: string): string {
  refuseIfTooLarge(file, "journey");
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${messageOf(error)}`);
  }
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes).replaceAll(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
}

export interface FrontMatter {
  /** The text with blank lines in the front matter's place, so that no line number moves. */
  body: string;
  title?: string;
  tags: string[];
  /** `journey: true` or `false`, for a file that would be taken for the other. */
  isJourney?: boolean;
}

export function frontMatterOf(text: string): FrontMatter {
  const [whole = "", , inside = ""] =
    /^\s*(---|\+\+\+)[ \t]*\n((?:[ \t]*#.*\n)*[\w-]+[ \t]*[:=][^]*?\n)(?:\1|\.\.\.)[ \t]*$/my.exec(text) ?? [];
  const valueOf = (key: string): string | undefined =>
    new RegExp(String.raw`^${key}[ \t]*[:=](.*(?:\n[ \t]*- .*)*)`, "im").exec(inside)?.[1]?.trim();
  const journey = valueOf("journey");
  return {
    body: whole.replaceAll(/[^\n]/g, "") + text.slice(whole.length),
    title: valueOf("title")?.replace(/^(["'])(.*)\1$/, "$2"),
    tags: (valueOf("tags") ?? "").split(/[\s,[\]"'@]+/).filter((tag) => tag !== "" && tag !== "-"),
    isJourney: journey === undefined ? undefined : !/^(false|no)$/i.test(journey),
  };
}
