import type { App } from "../../dsl/steps.js";

const PIECE = /'([^']*)'|"([^"]*)"|\\(.)|([^\s'"\\]+)/g;
const WORD = new RegExp(`(?:${PIECE.source})+`, "g");

/** Parts a command into words as a shell would, with any leading `NAME=value` as the environment. Nothing is expanded. */
export function splitCommand(line: string): Pick<App, "command" | "env"> {
  const written = line.match(WORD) ?? [];
  if (line.replaceAll(WORD, "").trim() !== "") throw new Error(`The command has a quote that is not closed: ${line}`);
  const operator = written.find((word) => /^(&&?|\|\|?|;|[<>]+)$/.test(word));
  if (operator) throw new Error(`The command is run with no shell, so "${operator}" would not work. Use sh -c '...'.`);
  const words = written.map((word) =>
    word.replaceAll(PIECE, (_, ...groups: unknown[]) => groups.find((each) => each !== undefined) as string),
  );
  const first = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  if (first < 0) throw new Error("The command names no program.");
  const env = words.slice(0, first).map((word) => word.split(/=(.*)/s, 2) as [string, string]);
  return { command: words.slice(first), env: Object.fromEntries(env) };
}
