import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { plainUrl } from "../../src/base/urls.js";
import { findBrowser } from "../../src/desktop/web/find-browser.js";
import { keysOf } from "../../src/desktop/web/keys.js";
import { validateApp } from "../../src/journeys/validate.js";
import { START, scenariosOf, scratch } from "../support/plain.js";

test("the browser is the one that is named, or else the quickest that can do the job", () => {
  const { dir, write } = scratch();
  const [shell, whole] = ["chromium-headless-shell", "chromium"].map((name) => write(name));
  for (const file of [shell, whole]) chmodSync(file, 0o755);

  expect(findBrowser({}, { PATH: dir })).toBe(shell);
  expect(findBrowser({ needsWindow: true }, { PATH: dir })).toBe(whole);
  expect(findBrowser({}, { PATH: dir, CUESTEP_BROWSER: "chromium" })).toBe(whole);
  expect(() => findBrowser({}, { PATH: scratch().dir })).toThrow("No browser was found");
});

test("a chord is given in Playwright's names, and a key that it lacks is refused", () => {
  expect(["ctrl+shift+a", "Return", "alt+Left", "F5"].map(keysOf)).toEqual([
    ["Control", "Shift", "A"],
    ["Enter"],
    ["Alt", "ArrowLeft"],
    ["F5"],
  ]);
  expect(() => keysOf("F20")).toThrow('no key for "F20"');
});

test("an app's url is a web address or a file beside the journey, and a message has none of its keys", () => {
  expect(validateApp("/steps/a.ts", { url: "../site/index.html" }).url).toBe("file:///site/index.html");
  for (const url of ["localhost:3000", "javascript:alert(1)", "http://", ""])
    expect(() => validateApp("/steps/a.ts", { url }), url).toThrow("url");
  expect(plainUrl("https://ada:pw@example.com/a?key=1#token")).toBe("https://example.com/a");
});

test('"I open" starts a web app or goes to a page of it, and is free-form with no address', async () => {
  const scenarioWith = async (...sentences) =>
    (await scenariosOf("a.feature", ["Feature: F", "Scenario: S", ...sentences, 'Then I see "A"'].join("\n")))[0];
  const { journey } = await scenarioWith('Given I open "http://127.0.0.1:9/a"', 'When I go to "/b"');
  const settings = await scenarioWith('Given I open "http://127.0.0.1:9/a"', 'When I open "Settings"');

  expect(journey.app.url).toBe("http://127.0.0.1:9/a");
  expect(journey.steps.flatMap(({ cands }) => cands.flatMap(({ actions }) => actions))).toMatchObject([
    { type: "goTo", url: "/b" },
  ]);
  const onDesktop = await scenarioWith(`Given ${START}`, 'When I open "http://127.0.0.1:9/a"');
  for (const { faults, unknown } of [settings, onDesktop]) expect([faults.length, unknown.length]).toEqual([0, 1]);
});
