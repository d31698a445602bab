import { existsSync } from "node:fs";
import path from "node:path";
import { appOf } from "../author/command.js";
import { appCode, pathFrom } from "../author/write/app.js";
import { Source, print } from "../author/write/source.js";
import { capitalised, oneLine, shellLine } from "../base/text.js";
import { isWebUrl } from "../base/urls.js";
import { ANY_WINDOW, type JourneyApp } from "../dsl/valid.js";
import { checkApp } from "../journeys/loose-parts.js";
import { inQuotes } from "../journeys/plain/quotes.js";
import { isFeature } from "./project.js";

/**
 * The app that a URL or a command starts, as a journey in `file` would start it. The command is relative to the project.
 * With neither, it is whatever a named desktop shows.
 */
export function newApp(start: string, file: string): JourneyApp {
  const text = start.trim();
  if (text === "") return checkApp({ window: ANY_WINDOW });
  if (isWebUrl(text)) return appOf("studio", [], { url: text });
  const app = appOf("studio", [text], {});
  const command = app.command!.map((word) => (/[./]/.test(word) && existsSync(word) ? path.resolve(word) : word));
  return { ...app, command, cwd: path.dirname(file) };
}

/** The text of a journey with no steps. `title` is that of the app's window. */
export function newJourney(file: string, started: JourneyApp, title = ""): string {
  // Many apps put the name of what is open before their own.
  const window = title.split(/ [-–—] /).at(-1)!;
  const relative = (word: string, at: number): string =>
    path.isAbsolute(word) && (at > 0 || isFeature(file)) ? pathFrom(file, word) : word;
  const app = { ...started, command: started.command?.map(relative), ...(!started.url && window && { window }) };
  if (!isFeature(file)) {
    const code = print(appCode(new Source(), app, file), "", 19);
    return `import { App } from "cuestep";\n\nexport const APP = ${code};\n\nexport const STEPS = [];\n`;
  }
  const name = capitalised(oneLine(path.parse(file).name.replaceAll(/[_-]+/g, " ")));
  const variables = Object.entries(app.env).map(([key, value]) => `${key}=${shellLine([value ?? ""])} `);
  const command = app.command && inQuotes(variables.join("") + shellLine(app.command));
  const start = app.url
    ? `I open ${inQuotes(app.url)}`
    : command && `I start ${command} with the window ${inQuotes(window)}`;
  return `Feature: ${name}\n\n  Scenario: ${name}\n${start ? `    Given ${start}\n` : ""}`;
}
