import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execaSync } from "execa";
import { afterEach, beforeEach, expect, test } from "vitest";

const SOURCE = new URL("../../src/base/code-cache.ts", import.meta.url).href;
const PRINT = `const { requireCached } = await import(process.argv[1]); console.log(String(requireCached(process.argv[2])))`;
let modules;
beforeEach(() => {
  modules = mkdtempSync(path.join(tmpdir(), "modules-"));
  mkdirSync(path.join(modules, "large"));
  write("package.json", "{}");
  write("small.js", "module.exports = 40;");
  writeLarge(2);
});
afterEach(() => rmSync(modules, { recursive: true }));

const write = (name, text) => writeFileSync(path.join(modules, "large", name), text);
const writeLarge = (more) => write("index.js", `module.exports = require("./small") + ${more};${" ".repeat(600_000)}`);
const caches = () => readdirSync(`${modules}/.cache/cuestep`).map((name) => `${modules}/.cache/cuestep/${name}`);

/** In a process of its own, since V8 does not look at a cache for code that it has met. */
function loadAfresh() {
  const args = ["--import", "tsx", "--input-type=module", "-e", PRINT, SOURCE, path.join(modules, "large")];
  return Number(execaSync(process.execPath, args).stdout);
}

test("a large file's code is stored once, and used from then on", () => {
  expect(loadAfresh()).toBe(42);
  const stored = caches().map((file) => statSync(file).ino);

  expect(loadAfresh()).toBe(42);
  expect(stored).toHaveLength(1);
  expect(caches().map((file) => statSync(file).ino)).toEqual(stored);
});

test("a file that has changed, and kept its length, is compiled again", () => {
  loadAfresh();
  writeLarge(3);

  expect(loadAfresh()).toBe(43);
});

test("a cache that was cut short is made again", () => {
  loadAfresh();
  truncateSync(caches()[0], 100);

  expect(loadAfresh()).toBe(42);
  expect(statSync(caches()[0]).size).toBeGreaterThan(100);
});

test("a cache that cannot be written is done without", () => {
  writeFileSync(path.join(modules, ".cache"), "");

  expect(loadAfresh()).toBe(42);
});
