import { appendFileSync, existsSync, mkdirSync, renameSync } from "node:fs";
import path from "node:path";
import type { Download, Page, Request } from "playwright-core";
import { plainUrl } from "../../base/urls.js";
import type { Scope } from "../../process/scope.js";
import { FAILED_REQUEST } from "../page.js";

/** Writes a page's console, its errors and its failed requests where an app's stdout and stderr go. */
export function keepOutput(page: Page, scope: Scope): void {
  const write = (stream: "stdout" | "stderr", text: string): void => {
    try {
      appendFileSync(scope.path(`app.${stream}`), `${text}\n`);
    } catch {
      // The run has ended, and its folder has gone.
    }
  };
  const nameOf = (request: Request): string => `${request.method()} ${plainUrl(request.url())}`;
  page.on("console", (message) => {
    // That one does not say which.
    if (message.text().startsWith("Failed to load resource")) return;
    write(["error", "warning", "assert"].includes(message.type()) ? "stderr" : "stdout", message.text());
  });
  page.on("pageerror", ({ name, message, stack = "" }) => {
    const frames = stack.match(/^ +at .*/gm) ?? [];
    // The name has that word already if the error was thrown again.
    const kind = name ? `${name.replace(/^Uncaught /, "")}: ` : "";
    write("stderr", [`Uncaught ${kind}${message}`, ...frames].join("\n"));
  });
  page.on("requestfailed", (request) => {
    const why = request.failure()?.errorText;
    // The page itself has called it off, or has been left.
    if (why !== "net::ERR_ABORTED") write("stderr", `${FAILED_REQUEST}${nameOf(request)}: ${why}`);
  });
  page.on("response", (response) => {
    const status = response.status();
    if (status < 400 || response.url().endsWith("/favicon.ico")) return;
    // The others are how a working server refuses a wrong password or a bad form.
    const isFault = status === 404 || status >= 500;
    write("stderr", `${isFault ? FAILED_REQUEST : "A request was refused: "}${nameOf(response.request())}: ${status}`);
  });
}

/** Puts a download in the home's Downloads, once it is whole. A second one of the same name gets a number. */
export async function keepDownload(download: Download, home: string): Promise<void> {
  const whole = await download.path();
  const folder = path.join(home, "Downloads");
  const { name, ext } = path.parse(download.suggestedFilename());
  let file = path.join(folder, name + ext);
  for (let number = 1; existsSync(file); number++) file = path.join(folder, `${name} (${number})${ext}`);
  mkdirSync(folder, { recursive: true });
  renameSync(whole, file);
}
