import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

/** Gives a function that opens a file or a URL in Chromium. The test fails if the page asks for anything or logs an error. */
export function useChromium() {
  let browser;
  afterAll(async () => (await browser)?.close());
  return async (file, options = {}) => {
    browser ??= execa("which", ["chromium"]).then(({ stdout }) => chromium.launch({ executablePath: stdout }));
    const page = await (await browser).newPage(options);
    const url = file.startsWith("http:") ? file : pathToFileURL(file).href;
    const faults = [];
    page.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.isNavigationRequest()) faults.push(request.url());
    });
    page.on("console", (message) => {
      // The studio's page tries again for as long as its server is away.
      const isFault =
        ["error", "warning"].includes(message.type()) && !message.text().startsWith("WebSocket connection");
      if (isFault) faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => {
      faults.push(`A dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
