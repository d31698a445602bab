import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ANY_WINDOW, type JourneyApp } from "../../dsl/valid.js";
import { Code, type Source } from "./source.js";

/** The `App(...)` of a step file that will be `file`. */
export function appCode(source: Source, app: JourneyApp, file: string): Code {
  const { url, command, window, env, cwd, startMs, lang, home, tree, tray } = app;
  const [program = "", ...rest] = command ?? [];
  const isAtHome = cwd.startsWith("~");
  const args = rest.map((word) =>
    isAtHome && path.isAbsolute(word) && existsSync(word) ? pathFrom(file, word) : word,
  );
  // A phrase file may have taken a value from the environment, and that may be a key.
  const variables = Object.entries(env).map(([name, value]) => {
    return [
      name,
      value && value === process.env[name] && /^\w+$/.test(name)
        ? new Code(`process.env.${name}`)
        : (value ?? new Code("undefined")),
    ];
  });
  return source.call("App", {
    url: url?.startsWith("file:") ? fileUrlFrom(file, url) : url,
    command: command && [program.includes("/") ? pathFrom(file, program) : program, ...args],
    window: url && String(window) === String(ANY_WINDOW) ? undefined : window,
    env: variables.length > 0 ? (Object.fromEntries(variables) as object) : undefined,
    cwd: !command || cwd === path.dirname(file) ? undefined : isAtHome ? cwd : pathFrom(file, cwd),
    startMs: startMs === 30_000 ? undefined : startMs,
    lang,
    home: home && pathFrom(file, home),
    tree,
    tray,
  });
}

/** A path that shares no folder with the step file, such as a program in /usr/bin, stays as it is. */
export function pathFrom(file: string, absolute: string): string {
  if (absolute.split(path.sep)[1] !== file.split(path.sep)[1]) return absolute;
  return path.relative(path.dirname(file), absolute).replace(/^(?!\.\.(\/|$))/, "./");
}

function fileUrlFrom(file: string, url: string): string {
  const { search, hash } = new URL(url);
  const page = pathFrom(file, fileURLToPath(url));
  return path.isAbsolute(page) ? url : encodeURI(page.replaceAll(path.sep, "/")) + search + hash;
}
